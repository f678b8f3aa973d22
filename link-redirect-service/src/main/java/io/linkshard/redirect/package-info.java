/** The service that answers visitors. */
@NullMarked
package io.linkshard.redirect;

import org.jspecify.annotations.NullMarked;
