/** Errors as RFC 9457 problem documents. */
@NullMarked
package io.linkshard.create.platform.problem;

import org.jspecify.annotations.NullMarked;
