/** Writes links out as CSV that an import turns back into the same links. */
@NullMarked
package io.linkshard.create.transfer.export;

import org.jspecify.annotations.NullMarked;
