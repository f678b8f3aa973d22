package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Small helpers for statements that are written by hand, and for their rows. */
public final class Sql {
    private Sql() {}

    /** {@code ?,?,?} for three. */
    public static String placeholders(int count) {
        return "?" + ",?".repeat(count - 1);
    }

    /** {@code (?,?),(?,?)} for two rows of two columns. */
    public static String rowPlaceholders(int rows, int columns) {
        String row = "(" + placeholders(columns) + ")";
        return row + ("," + row).repeat(rows - 1);
    }

    /** The key in a row's {@code domain_id} and {@code code} columns. */
    public static LinkKey key(ResultSet row) throws SQLException {
        return LinkKey.of(row.getInt("domain_id"), new String(row.getBytes("code"), UTF_8));
    }

    public static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    public static @Nullable Instant instant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    public static @Nullable Long millis(@Nullable Instant instant) {
        return instant == null ? null : instant.toEpochMilli();
    }
}
