package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Statement;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Inserts many rows with few statements, whose values it writes itself. Binding them took the driver a fifth of the
 * click consumer's time. Text that is not plain ASCII goes as hex, so nothing is ever escaped, and no SQL mode or
 * character set changes how it is read. It is for a {@link Server}'s own connections, not for ShardingSphere's.
 */
public final class MultiRowInsert {
    /** Well under MySQL's packet limit. */
    private static final int STATEMENT_CHARACTERS = 200_000;

    private static final HexFormat HEX = HexFormat.of();

    private final JdbcTemplate jdbc;
    private final String head;
    private final String tail;
    private final StringBuilder sql = new StringBuilder(1024);
    private int limit = STATEMENT_CHARACTERS;

    /**
     * @param head up to and without {@code VALUES}
     * @param tail what follows the rows, or nothing
     */
    public MultiRowInsert(JdbcTemplate jdbc, String head, String tail) {
        this.jdbc = jdbc;
        this.head = head + " VALUES ";
        this.tail = " " + tail;
    }

    /** For a caller that bounds the rows itself. */
    public MultiRowInsert asOneStatement() {
        limit = Integer.MAX_VALUE;
        return this;
    }

    /** May send this and the earlier rows. A value is null, a boolean, an int, a long, a string or bytes. */
    public void add(@Nullable Object... row) {
        sql.append(sql.isEmpty() ? head : ",");
        for (int i = 0; i < row.length; i++) {
            sql.append(i == 0 ? '(' : ',');
            append(row[i]);
        }
        sql.append(')');
        if (sql.length() >= limit) {
            flush();
        }
    }

    /** Sends the rows that are left, if any. */
    public void flush() {
        if (sql.isEmpty()) {
            return;
        }
        String statement = sql.append(tail).toString();
        sql.setLength(0);
        // As a callback, so that no exception quotes the values.
        jdbc.execute((Statement plain) -> {
            plain.setEscapeProcessing(false);
            return plain.executeLargeUpdate(statement);
        });
    }

    private void append(@Nullable Object value) {
        if (value instanceof String text) {
            if (isPlain(text)) {
                sql.append('\'').append(text).append('\'');
            } else {
                sql.append("_utf8mb4 x'")
                        .append(HEX.formatHex(text.getBytes(UTF_8)))
                        .append('\'');
            }
        } else if (value instanceof byte[] bytes) {
            sql.append("x'").append(HEX.formatHex(bytes)).append('\'');
        } else if (value instanceof Long || value instanceof Integer) {
            sql.append(((Number) value).longValue());
        } else if (value == null || value instanceof Boolean) {
            sql.append(value);
        } else {
            throw new IllegalArgumentException("No SQL for a " + value.getClass());
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '\'' || c == '\\') {
                return false;
            }
        }
        return true;
    }
}
