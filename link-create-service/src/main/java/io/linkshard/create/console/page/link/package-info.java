/** Pages that make, list, show, edit and restore links. */
@NullMarked
package io.linkshard.create.console.page.link;

import org.jspecify.annotations.NullMarked;
