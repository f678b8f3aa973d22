package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.io.IOException;
import java.io.Reader;

/**
 * Splits a MySQL dump into tokens and leaves out its comments. SQL parsers build a tree of each statement, and one INSERT
 * of a dump can be the whole file.
 */
final class SqlTokens {
    private static final int EOF = -1;

    enum Kind {
        /** A keyword, a number or a name without quotes. */
        WORD,
        /** A string or a name in any of the three quotes, without them and its escapes. */
        QUOTED,
        SYMBOL,
        END
    }

    private final Reader in;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder text = new StringBuilder();
    private Kind kind = Kind.SYMBOL;
    private int position;
    private int filled;
    private int line = 1;
    private int tokenLine = 1;

    SqlTokens(Reader in) {
        this.in = in;
    }

    Kind kind() {
        return kind;
    }

    /** Cut just past a row's limit: another table's cell may be of any length, and is only passed over. */
    String text() {
        return text.toString();
    }

    boolean is(char symbol) {
        return kind == Kind.SYMBOL && text.charAt(0) == symbol;
    }

    boolean is(String keyword) {
        return kind == Kind.WORD && text.length() == keyword.length() && keyword.equalsIgnoreCase(text());
    }

    boolean endsStatement() {
        return kind == Kind.END || is(';');
    }

    /** Moves on if the token is this symbol. */
    boolean skip(char symbol) throws IOException {
        boolean found = is(symbol);
        if (found) {
            next();
        }
        return found;
    }

    void expect(char symbol) throws IOException {
        if (!skip(symbol)) {
            throw broken();
        }
    }

    ApiException broken() {
        return ApiException.invalid(
                "file",
                kind == Kind.END
                        ? Message.of("spreadsheet.sql-cut-short", tokenLine)
                        : Message.of("spreadsheet.broken-sql", tokenLine));
    }

    void next() throws IOException {
        text.setLength(0);
        int c = afterSpaceAndComments();
        tokenLine = line;
        if (c == EOF) {
            kind = Kind.END;
        } else if (c == '\'' || c == '"' || c == '`') {
            kind = Kind.QUOTED;
            readQuoted(c);
        } else if (isWordPart(c)) {
            kind = Kind.WORD;
            for (append(c); isWordPart(peek()); ) {
                append(take());
            }
        } else {
            kind = Kind.SYMBOL;
            append(c);
        }
    }

    private int afterSpaceAndComments() throws IOException {
        while (true) {
            int c = take();
            if (c == '#' || (c == '-' && peek() == '-')) {
                while (peek() != '\n' && peek() != '\r' && peek() != EOF) {
                    take();
                }
            } else if (c == '/' && peek() == '*') {
                skipBlockComment();
            } else if (c == EOF || !(c <= ' ' || c == 0xA0 || c == 0xFEFF)) {
                return c;
            }
        }
    }

    private void skipBlockComment() throws IOException {
        tokenLine = line;
        take();
        for (int c = takeOrFail(); c != '*' || peek() != '/'; ) {
            c = takeOrFail();
        }
        take();
    }

    private void readQuoted(int quote) throws IOException {
        for (int c = takeOrFail(); c != quote || peek() == quote; c = takeOrFail()) {
            if (c == quote) {
                append(take());
            } else if (c == '\\' && quote != '`') {
                appendEscaped(takeOrFail());
            } else {
                append(c);
            }
        }
    }

    private void appendEscaped(int c) {
        int known = "0bnrtZ".indexOf(c);
        if (c == '%' || c == '_') {
            append('\\'); // MySQL keeps it, for LIKE.
        }
        append(known < 0 ? c : "\0\b\n\r\t\u001A".charAt(known));
    }

    private void append(int c) {
        if (text.length() <= SheetRow.MAX_CHARACTERS) {
            text.append((char) c);
        }
    }

    private static boolean isWordPart(int c) {
        return c == '_' || c == '$' || (c != EOF && Character.isLetterOrDigit(c));
    }

    private int takeOrFail() throws IOException {
        int c = take();
        if (c == EOF) {
            kind = Kind.END;
            throw broken();
        }
        return c;
    }

    private int take() throws IOException {
        int c = peek();
        position++;
        line += c == '\n' ? 1 : 0;
        return c;
    }

    private int peek() throws IOException {
        if (position >= filled) {
            filled = in.read(buffer);
            position = 0;
        }
        return filled <= 0 ? EOF : buffer[position];
    }
}
