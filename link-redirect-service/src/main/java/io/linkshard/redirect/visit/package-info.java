/** Decides the answer to each request of a visitor. */
@NullMarked
package io.linkshard.redirect.visit;

import org.jspecify.annotations.NullMarked;
