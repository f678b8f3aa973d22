/** What a client may say about a link, and how that is validated. */
@NullMarked
package io.linkshard.create.link.input;

import org.jspecify.annotations.NullMarked;
