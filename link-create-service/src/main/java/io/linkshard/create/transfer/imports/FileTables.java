package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds: links, single clicks, or both.
 *
 * @param links has no rows in a file of clicks alone
 */
record FileTables(TableSample links, @Nullable ClickTable clicks) {

    /** @throws ApiException if it holds neither */
    static FileTables of(Sheet sheet, ImportOptions options) throws IOException {
        TableSample first = TableSample.of(sheet, options.headerRow());
        if (ClickTable.describes(first) && !first.rows.isEmpty()) {
            return new FileTables(TableSample.EMPTY, new ClickTable(sheet, first, options.visitsOf()));
        }
        Sheet log = sheet.clickLog();
        if (log != null && !options.skipClicks()) {
            TableSample clicks = TableSample.of(log, null);
            if (!clicks.rows.isEmpty()) {
                return new FileTables(
                        first.rows.isEmpty() ? TableSample.EMPTY : first, new ClickTable(log, clicks, null));
            }
        }
        if (!first.rows.isEmpty()) {
            return new FileTables(first, null);
        }
        if (log != null) {
            throw ApiException.invalid("file", Message.of("imports.no-yourls-table"));
        }
        throw ApiException.invalid(
                "file", first.header == null ? Message.of("imports.empty") : Message.of("imports.no-rows"));
    }
}
