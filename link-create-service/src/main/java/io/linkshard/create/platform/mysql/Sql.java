package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/** Pieces of SQL for statements that name physical tables. */
public final class Sql {
    private Sql() {}

    /** {@code ?,?,?} for three. */
    public static String marks(int count) {
        return "?" + ",?".repeat(count - 1);
    }

    /** {@code (?,?),(?,?)} for two rows of two columns. */
    public static String rows(int rows, int columns) {
        String row = "(" + marks(columns) + ")";
        return row + ("," + row).repeat(rows - 1);
    }

    /**
     * One statement that reads the rows with these keys from the shards of one server.
     *
     * @param select up to the table's name without its shard number: {@code SELECT * FROM link_}
     */
    public static <T> List<T> byKeys(JdbcTemplate jdbc, String select, Collection<LinkKey> keys, RowMapper<T> mapper) {
        Map<Integer, Map<Integer, List<String>>> codes = new TreeMap<>();
        for (LinkKey key : keys) {
            codes.computeIfAbsent(key.shard(), shard -> new TreeMap<>())
                    .computeIfAbsent(key.domainId(), domain -> new ArrayList<>())
                    .add(key.code().value());
        }
        List<String> selects = new ArrayList<>();
        List<Object> args = new ArrayList<>();
        codes.forEach((shard, domains) -> domains.forEach((domain, list) -> {
            selects.add(select + shard + " WHERE domain_id = " + domain + " AND code IN (" + marks(list.size()) + ")");
            args.addAll(list);
        }));
        return selects.isEmpty() ? List.of() : jdbc.query(String.join(" UNION ALL ", selects), mapper, args.toArray());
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
