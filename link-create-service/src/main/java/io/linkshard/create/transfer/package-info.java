/** Links in and out as files: imports and exports. */
@NullMarked
package io.linkshard.create.transfer;

import org.jspecify.annotations.NullMarked;
