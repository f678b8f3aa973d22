/** Reads tables as people save them: delimited text in any encoding, and Excel workbooks. */
@NullMarked
package io.linkshard.create.transfer.spreadsheet;

import org.jspecify.annotations.NullMarked;
