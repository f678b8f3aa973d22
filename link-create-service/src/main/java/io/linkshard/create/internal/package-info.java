/** The API that redirect nodes call, behind the shared secret. */
@NullMarked
package io.linkshard.create.internal;

import org.jspecify.annotations.NullMarked;
