/** Edits, deletes, restores and bans links. */
@NullMarked
package io.linkshard.create.link.edit;

import org.jspecify.annotations.NullMarked;
