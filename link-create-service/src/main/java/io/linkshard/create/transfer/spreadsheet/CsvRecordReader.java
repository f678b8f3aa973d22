package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into records as RFC 4180 does, with any line ends, and forgives what Excel forgives: a quote inside a
 * cell, and text around a quoted one. Commons CSV lets one unclosed quote take the rest of the file into memory, or
 * silently swallow the rows up to the next quote. Here both are errors that name the row.
 */
final class CsvRecordReader {
    private static final int END = -1;
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final Reader in;
    private final char delimiter;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder cell = new StringBuilder();
    private int position;
    private int filled;
    private int number;
    private int length;

    CsvRecordReader(Reader in, char delimiter) {
        this.in = in;
        this.delimiter = delimiter;
    }

    /** Of the record last returned. */
    int number() {
        return number;
    }

    /** Null at the end. */
    @Nullable
    List<String> next() throws IOException {
        length = 0;
        while (peek() == BYTE_ORDER_MARK) {
            position++;
        }
        if (peek() == END) {
            return null;
        }
        number++;
        List<String> cells = new ArrayList<>();
        int c;
        do {
            c = readCell();
            cells.add(cell.toString());
        } while (!endsLine(c));
        if (c == '\r' && peek() == '\n') {
            position++;
        }
        return cells;
    }

    /** Returns the character that ended the cell. */
    private int readCell() throws IOException {
        cell.setLength(0);
        int c = take();
        for (; c == ' '; c = take()) {
            cell.append(' ');
        }
        if (c == '"') {
            return readQuoted();
        }
        return readPlain(c);
    }

    private int readPlain(int first) throws IOException {
        int c = first;
        for (; c != delimiter && !endsLine(c); c = take()) {
            cell.append((char) c);
        }
        return c;
    }

    private int readQuoted() throws IOException {
        cell.setLength(0);
        boolean severalLines = false;
        for (int c = take(); c != '"' || peek() == '"'; c = take()) {
            if (c == END) {
                throw unclosed();
            }
            severalLines |= endsLine(c);
            cell.append((char) (c == '"' ? take() : c));
        }
        int closedAt = cell.length();
        int end = readPlain(take());
        if (cell.substring(closedAt).isBlank()) {
            cell.setLength(closedAt);
        } else if (severalLines) {
            throw unclosed();
        } else {
            cell.insert(closedAt, '"').insert(0, '"');
        }
        return end;
    }

    private ApiException unclosed() {
        return ApiException.invalid("file", Message.of("spreadsheet.unclosed-quote", number));
    }

    private static boolean endsLine(int c) {
        return c == '\n' || c == '\r' || c == END;
    }

    private int take() throws IOException {
        if (++length > SheetRow.MAX_CHARACTERS) {
            throw new ApiException(
                    ErrorType.TOO_LARGE,
                    Message.of("spreadsheet.row-too-long-or-unclosed", number, SheetRow.MAX_CHARACTERS));
        }
        int c = peek();
        position++;
        return c;
    }

    private int peek() throws IOException {
        if (position >= filled) {
            filled = in.read(buffer);
            position = 0;
        }
        return filled <= 0 ? END : buffer[position];
    }
}
