/** Bulk edits: one patch, or a deletion, applied in the background to every link that a filter finds. */
@NullMarked
package io.linkshard.create.link.bulk;

import org.jspecify.annotations.NullMarked;
