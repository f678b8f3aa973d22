package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.csv.TableWriter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** Writes the user's own rows and columns, in order, each with its short URL or its error. */
final class ResultFile {
    private static final String SHORT_URL = "shortUrl";
    private static final String ERROR = "error";

    /** For a file that has columns of those names already. */
    private static final String OTHER_SHORT_URL = "newShortUrl";

    private static final String OTHER_ERROR = "importError";

    private ResultFile() {}

    /** Where a file with this header has the short URLs of an earlier import; -1 if it is no result. */
    static int shortUrlColumn(List<String> header) {
        int column = header.size() - 2;
        return column > 0
                        && List.of(SHORT_URL, OTHER_SHORT_URL).contains(header.get(column))
                        && List.of(ERROR, OTHER_ERROR).contains(header.get(column + 1))
                ? column
                : -1;
    }

    /**
     * A result's header is padded with empty headings to the widest row, so a row that failed for having too many cells
     * fits under it. Such a row has no short URL, and text under the padding.
     */
    static boolean isUnmended(List<String> header, SheetRow row) {
        int shortUrl = shortUrlColumn(header);
        if (shortUrl < 0 || !row.text(shortUrl).isEmpty()) {
            return false;
        }
        for (int column = shortUrl - 1; column > 0 && header.get(column).isBlank(); column--) {
            if (!row.text(column).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** @param batches gives the batch that begins with a row's index */
    static void write(ImportPlan plan, int rows, IntFunction<ImportStore.Batch> batches, TableWriter table) {
        // A result that was imported again has its two columns filled in anew.
        boolean again = plan.header().size() == plan.width() && shortUrlColumn(plan.header()) >= 0;
        int width = again ? plan.width() - 2 : plan.width();
        if (!plan.header().isEmpty()) {
            List<String> own =
                    plan.header().subList(0, Math.min(width, plan.header().size()));
            List<String> header = new ArrayList<>(own);
            header.addAll(Collections.nCopies(width - own.size(), ""));
            header.add(own.stream().anyMatch(SHORT_URL::equalsIgnoreCase) ? OTHER_SHORT_URL : SHORT_URL);
            header.add(own.stream().anyMatch(ERROR::equalsIgnoreCase) ? OTHER_ERROR : ERROR);
            table.row(header);
        }
        for (int first = 0; first < rows; ) {
            ImportStore.Batch batch = batches.apply(first);
            for (int i = 0; i < batch.rows().size(); i++) {
                List<String> cells = cells(batch.rows().get(i), width, plan);
                if (batch.results().isEmpty()) {
                    cells.addAll(
                            List.of("", Message.of("imports.row-not-reached").english()));
                } else {
                    RowResult result = batch.results().get(i);
                    cells.addAll(List.of(
                            String.join(" ", result.shortUrls()),
                            result.error() == null ? "" : result.error().english()));
                }
                table.row(cells);
            }
            first += batch.rows().size();
        }
        table.finish();
    }

    /** CSV has no hyperlinks, so a destination that was one is written out. */
    private static List<String> cells(SheetRow row, int width, ImportPlan plan) {
        int destination = plan.columns().getOrDefault(ImportField.URL, -1);
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            cells.add(column == destination && row.links().containsKey(column) ? row.address(column) : row.raw(column));
        }
        return cells;
    }
}
