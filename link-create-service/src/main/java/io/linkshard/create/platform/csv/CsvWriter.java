package io.linkshard.create.platform.csv;

import static java.nio.charset.StandardCharsets.US_ASCII;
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
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;

/**
 * Streams RFC 4180 rows in UTF-8, behind the byte order mark that Excel needs to know it. Text that a spreadsheet would
 * take for a formula gets an apostrophe in front, which {@link #unguard} takes off again.
 *
 * <p>It has {@link #finish} and no {@code close}, so that a download that fails halfway breaks off visibly instead of
 * ending like a whole file.
 */
public final class CsvWriter {
    /** With their full-width forms, which East Asian editions of Excel accept too. */
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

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
        return new CsvWriter(new Download(response, fileName));
    }

    /** Null is an empty cell, a number stays a number, and anything else is written as its text. */
    public void row(@Nullable Object... cells) {
        row(Arrays.asList(cells));
    }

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
        return looksLikeFormula(text) ? "'" + text : text;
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

    /** Sets the headers only when the first bytes leave the writer's buffer. */
    private static final class Download extends OutputStream {
        private final HttpServletResponse response;
        private final String fileName;
        private @Nullable OutputStream body;

        Download(HttpServletResponse response, String fileName) {
            this.response = response;
            this.fileName = fileName;
        }

        @Override
        public void write(int b) throws IOException {
            body().write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            body().write(bytes, offset, length);
        }

        private OutputStream body() throws IOException {
            if (body == null) {
                response.setContentType("text/csv;charset=UTF-8");
                ContentDisposition.Builder file = US_ASCII.newEncoder().canEncode(fileName)
                        ? ContentDisposition.attachment().filename(fileName)
                        : ContentDisposition.attachment().filename(fileName, UTF_8);
                response.setHeader(HttpHeaders.CONTENT_DISPOSITION, file.build().toString());
                body = response.getOutputStream();
            }
            return body;
        }
    }
}
