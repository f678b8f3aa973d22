/** Finds links through the three cache levels, and keeps the node's own level up to date. */
@NullMarked
package io.linkshard.redirect.lookup;

import org.jspecify.annotations.NullMarked;
