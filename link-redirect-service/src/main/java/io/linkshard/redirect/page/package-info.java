/** The small pages that visitors see when they are not simply sent on. */
@NullMarked
package io.linkshard.redirect.page;

import org.jspecify.annotations.NullMarked;
