/** Who is visiting, as far as a request's headers tell. */
@NullMarked
package io.linkshard.redirect.visitor;

import org.jspecify.annotations.NullMarked;
