package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.csv.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams a workbook in which all text is a text cell, never a formula. A full sheet is followed by another. */
final class XlsxWriter implements TableWriter {
    static final int EXCEL_ROWS = 1_048_576;

    private static final int CHARACTERS_PER_FLUSH = 1 << 18;
    /** What a reader would take for an escape, and what XML cannot hold or would change. */
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)|[\\x00-\\x08\\x0b-\\x1f]");

    private final org.dhatim.fastexcel.Workbook workbook;
    private final boolean hasHeader;
    private final int rowsPerSheet;
    private Worksheet sheet;
    private @Nullable List<?> header;
    private int sheets = 1;
    private int rows;
    private int buffered;

    /** @param hasHeader whether the first row is to be repeated on each sheet */
    XlsxWriter(OutputStream out, boolean hasHeader, int rowsPerSheet) {
        workbook = new org.dhatim.fastexcel.Workbook(out, "Linkshard", null);
        this.hasHeader = hasHeader;
        this.rowsPerSheet = rowsPerSheet;
        sheet = workbook.newWorksheet("Links");
    }

    @Override
    public void row(List<?> cells) {
        try {
            if (rows == rowsPerSheet) {
                startNextSheet();
            }
            if (hasHeader && header == null) {
                header = cells;
            }
            write(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        try {
            workbook.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void startNextSheet() throws IOException {
        sheet.finish();
        sheet = workbook.newWorksheet("Links " + ++sheets);
        rows = 0;
        if (header != null) {
            write(header);
        }
    }

    private void write(List<?> cells) throws IOException {
        for (int column = 0; column < cells.size(); column++) {
            Object cell = cells.get(column);
            String text = cell == null ? "" : cell.toString();
            if (cell instanceof Number number) {
                sheet.value(rows, column, number);
            } else if (!text.isEmpty()) {
                sheet.inlineString(
                        rows,
                        column,
                        NEEDS_ESCAPE
                                .matcher(text)
                                .replaceAll(found ->
                                        "_x%04X_".formatted((int) found.group().charAt(0))));
            }
            buffered += text.length() + 1;
        }
        rows++;
        if (buffered > CHARACTERS_PER_FLUSH) {
            sheet.flush();
            buffered = 0;
        }
    }
}
