/** Finds links through the three cache levels, and keeps the node's own level true. */
@NullMarked
package io.linkshard.redirect.lookup;

import org.jspecify.annotations.NullMarked;
