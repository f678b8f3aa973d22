package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/**
 * Collects visits, and adds them to one table of {@link TallyRows}. The caller's transaction must hold the lock on the
 * shard's row in {@code click_progress}.
 */
final class TallyWriteStore {
    static final String ROLLUP_TABLE = "click_rollup";

    /** Few enough keys that MySQL and MariaDB both look each up, instead of scanning. */
    private static final int KEYS_PER_QUERY = 300;
    /** A larger row of sums is read on its own, so that memory never holds many of them. */
    private static final int LARGE_ROW_BYTES = 64 << 10;

    private static final int BYTES_PER_WRITE = 2 << 20;
    private static final String REPLACE = "VALUES(packed)";
    /** The new list's marker is left out. The stored list has the same one, because the span decides the format. */
    private static final String APPEND = "CONCAT(packed, SUBSTRING(VALUES(packed), 2))";

    private final JdbcTemplate jdbc;
    private final String table;
    private final String shardCondition;
    private final @Nullable Integer homeShard;
    private final Map<TallyRowKey, List<TallyEntry>> lists = new HashMap<>();

    /** A statement's FROM and WHERE, and the values of their parameters. */
    private record Selection(String from, List<Object> values) {}

    private TallyWriteStore(JdbcTemplate jdbc, String table, @Nullable Integer homeShard) {
        this.jdbc = jdbc;
        this.table = table;
        this.homeShard = homeShard;
        shardCondition = homeShard == null ? "" : "shard = " + homeShard + " AND ";
    }

    static TallyWriteStore ofLinks(JdbcTemplate jdbc, int shard) {
        return new TallyWriteStore(jdbc, ShardTable.CLICK_TALLY.of(shard), null);
    }

    /** This shard's part of the rollups. */
    static TallyWriteStore ofRollups(JdbcTemplate jdbc, int shard) {
        return new TallyWriteStore(jdbc, ROLLUP_TABLE, shard);
    }

    void add(String subject, TallyEntry entry) {
        put(lists, TallyRowKey.list(FixedRows.FORMAT, subject, entry.quarter()), entry);
        if (!entry.visit().tagged().isEmpty()) {
            put(lists, TallyRowKey.list(TaggedRows.FORMAT, subject, entry.quarter()), entry);
        }
    }

    void addAll(String subject, List<TallyEntry> entries) {
        entries.forEach(entry -> add(subject, entry));
    }

    /** The rows of both formats share their statements. */
    void write() {
        Map<TallyRowKey, List<TallyEntry>> sums = new HashMap<>();
        inBatches(lists, keys -> append(keys, sums));
        inBatches(sums, keys -> addToSums(keys, sums));
    }

    private static TallyRows formatOf(int span) {
        TallyRows.Spans fixed = FixedRows.FORMAT.spans();
        return span == fixed.list() || span == fixed.quarter() || span == fixed.day()
                ? FixedRows.FORMAT
                : TaggedRows.FORMAT;
    }

    /** Only the new entries travel to MySQL. A list without room for them is deleted, and all its entries go to {@code sums}. */
    private void append(List<TallyRowKey> keys, Map<TallyRowKey, List<TallyEntry>> sums) {
        Map<TallyRowKey, Integer> sizes = read(keys, "LENGTH(packed)", (row, n) -> row.getInt(4));
        Map<TallyRowKey, byte[]> additions = new LinkedHashMap<>();
        List<TallyRowKey> full = new ArrayList<>();
        for (TallyRowKey key : keys) {
            List<TallyEntry> entries = requireNonNull(lists.get(key));
            TallyRows format = formatOf(key.span());
            byte[] addition = format.list(entries, TallyRows.MAX_LIST_BYTES - sizes.getOrDefault(key, 0));
            if (addition != null) {
                additions.put(key, addition);
                continue;
            }
            putInSums(format, sums, key.subject(), entries);
            if (sizes.containsKey(key)) {
                full.add(key);
            }
        }
        upsert(APPEND, additions);
        if (!full.isEmpty()) {
            read(full, "packed", (row, n) -> formatOf(row.getInt(2)).entries(row.getBytes(4), row.getInt(3)))
                    .forEach((key, entries) -> putInSums(formatOf(key.span()), sums, key.subject(), entries));
            Selection rows = select(full);
            jdbc.update("DELETE " + table + rows.from(), rows.values().toArray());
        }
    }

    private void addToSums(List<TallyRowKey> keys, Map<TallyRowKey, List<TallyEntry>> sums) {
        Map<TallyRowKey, byte[]> stored =
                read(keys, "IF(LENGTH(packed) > " + LARGE_ROW_BYTES + ", NULL, packed)", (row, n) -> row.getBytes(4));
        Map<TallyRowKey, byte[]> changed = new LinkedHashMap<>();
        int bytes = 0;
        for (TallyRowKey key : keys) {
            boolean large = stored.containsKey(key) && stored.get(key) == null;
            byte[] before = large
                    ? read(List.of(key), "packed", (row, n) -> row.getBytes(4)).get(key)
                    : stored.get(key);
            byte[] after = formatOf(key.span())
                    .sum(before, QuarterHours.dayOf(key.firstQuarter()), requireNonNull(sums.get(key)));
            changed.put(key, after);
            bytes += after.length;
            if (bytes >= BYTES_PER_WRITE) {
                upsert(REPLACE, changed);
                changed.clear();
                bytes = 0;
            }
        }
        upsert(REPLACE, changed);
    }

    static void putInSums(
            TallyRows format, Map<TallyRowKey, List<TallyEntry>> sums, String subject, List<TallyEntry> entries) {
        for (TallyEntry entry : entries) {
            put(sums, TallyRowKey.day(format, subject, entry.quarter()), entry);
            put(sums, TallyRowKey.quarter(format, subject, entry.quarter()), entry);
        }
    }

    static void put(Map<TallyRowKey, List<TallyEntry>> rows, TallyRowKey key, TallyEntry entry) {
        rows.computeIfAbsent(key, absent -> new ArrayList<>(2)).add(entry);
    }

    static void inBatches(Map<TallyRowKey, List<TallyEntry>> rows, Consumer<List<TallyRowKey>> work) {
        List<TallyRowKey> keys = rows.keySet().stream().sorted().toList();
        for (int from = 0; from < keys.size(); from += KEYS_PER_QUERY) {
            work.accept(keys.subList(from, Math.min(keys.size(), from + KEYS_PER_QUERY)));
        }
    }

    void replace(Map<TallyRowKey, byte[]> rows) {
        upsert(REPLACE, rows);
    }

    private void upsert(String newValue, Map<TallyRowKey, byte[]> rows) {
        MultiRowInsert upsert =
                new MultiRowInsert(jdbc, "INSERT INTO " + table, "ON DUPLICATE KEY UPDATE packed = " + newValue);
        rows.forEach((key, packed) -> {
            if (homeShard == null) {
                upsert.add(key.subject(), key.span(), key.firstQuarter(), packed);
            } else {
                upsert.add(key.subject(), key.span(), key.firstQuarter(), homeShard, packed);
            }
        });
        upsert.flush();
    }

    <T> Map<TallyRowKey, T> read(List<TallyRowKey> keys, String column, RowMapper<T> value) {
        Map<TallyRowKey, T> found = new HashMap<>();
        Selection rows = select(keys);
        jdbc.query(
                "SELECT subject, span, first_quarter, " + column + rows.from(),
                row -> {
                    found.put(
                            new TallyRowKey(new String(row.getBytes(1), UTF_8), row.getInt(2), row.getInt(3)),
                            value.mapRow(row, 0));
                },
                rows.values().toArray());
        return found;
    }

    /** MySQL tries an OR's branches one by one on each row, but searches an IN. So keys of one time share a branch. */
    private Selection select(List<TallyRowKey> keys) {
        List<Object> values = new ArrayList<>();
        StringJoiner branches = new StringJoiner(" OR ", "(", ")");
        keys.stream()
                .collect(Collectors.groupingBy(
                        key -> "span = " + key.span() + " AND first_quarter = " + key.firstQuarter()))
                .forEach((time, keysOfTime) -> {
                    branches.add(time + " AND subject IN (" + Sql.placeholders(keysOfTime.size()) + ")");
                    keysOfTime.forEach(key -> values.add(key.subject().getBytes(UTF_8)));
                });
        return new Selection(" FROM " + table + " FORCE INDEX (PRIMARY) WHERE " + shardCondition + branches, values);
    }
}
