/** A link as the API and the console show it. */
@NullMarked
package io.linkshard.create.link.view;

import org.jspecify.annotations.NullMarked;
