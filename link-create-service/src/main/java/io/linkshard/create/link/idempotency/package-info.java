/** Idempotency keys, which make a create safe to send again. */
@NullMarked
package io.linkshard.create.link.idempotency;

import org.jspecify.annotations.NullMarked;
