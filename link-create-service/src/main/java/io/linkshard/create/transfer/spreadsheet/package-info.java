/**
 * Reads files as tables: delimited text in any encoding, Excel workbooks, and what other shorteners export as JSON, SQL or
 * {@code _redirects}.
 */
@NullMarked
package io.linkshard.create.transfer.spreadsheet;

import org.jspecify.annotations.NullMarked;
