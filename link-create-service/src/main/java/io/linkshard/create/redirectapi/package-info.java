/** All that redirect nodes call, behind the shared secret. */
@NullMarked
package io.linkshard.create.redirectapi;

import org.jspecify.annotations.NullMarked;
