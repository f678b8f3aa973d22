package io.linkshard.create.platform.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Streams RFC 4180 rows in UTF-8, behind the byte order mark that Excel needs to know it. Text that a spreadsheet would
 * take for a formula gets an apostrophe in front, which {@link #unguard} takes off again.
 *
 * <p>It has {@link #finish} and no {@code close}, so that a download that fails halfway breaks off visibly instead of
 * ending like a whole file.
 */
public final class CsvWriter implements TableWriter {
    /** With their full-width forms, which East Asian editions of Excel accept too. */
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    /** Such as a phone number, which is no formula and which an SMS gateway must get as it is. */
    private static final Pattern SIGNED_DIGITS = Pattern.compile("[+-][0-9]+");

    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final CSVPrinter printer;

    public CsvWriter(OutputStream out) {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        try {
            text.write(BYTE_ORDER_MARK);
            printer = new CSVPrinter(text, CSVFormat.RFC4180);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes to a response as a file to save. A failure within the first few rows can still be answered as usual. */
    public static CsvWriter download(HttpServletResponse response, String fileName) {
        return new CsvWriter(new FileDownload(response, fileName, "text/csv;charset=UTF-8"));
    }

    /** Null is an empty cell, a number stays a number, and anything else is written as its text. */
    public void row(@Nullable Object... cells) {
        row(Arrays.asList(cells));
    }

    @Override
    public void row(List<?> cells) {
        try {
            for (Object cell : cells) {
                printer.print(cell == null || cell instanceof Number ? cell : escapeFormula(cell.toString()));
            }
            printer.println();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes what is still buffered. The stream stays open. */
    @Override
    public void finish() {
        try {
            printer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text that was given for a cell of a file written here. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && looksLikeFormula(cell) ? cell.substring(1) : cell;
    }

    private static String escapeFormula(String text) {
        return looksLikeFormula(text) && !SIGNED_DIGITS.matcher(text).matches() ? "'" + text : text;
    }

    /** Looks past apostrophes, so that text which already had one comes back with it. */
    private static boolean looksLikeFormula(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != '\'' && c != ' ') {
                return c < ' ' || FORMULA_STARTS.indexOf(c) >= 0;
            }
        }
        return false;
    }
}
