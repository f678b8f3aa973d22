package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/**
 * Adds hits to a table of packed {@link TallyRows}. The caller's transaction must hold the shard's row in {@code click_progress}.
 */
public final class TallyWriteStore {
    static final String ROLLUPS = "click_rollup";

    /** Few enough keys that MySQL and MariaDB both look each up, instead of scanning. */
    private static final int KEYS_A_QUERY = 300;

    private final String table;
    private final String filter;
    private final String upsert;
    private final Map<TallyRowKey, List<TallyEntry>> lists = new HashMap<>();

    /** A statement's FROM and WHERE, and the values of their parameters. */
    private record Selection(String from, List<Object> values) {}

    private TallyWriteStore(String table, String filter, String shardValue) {
        this.table = table;
        this.filter = filter;
        upsert = "INSERT INTO " + table + " VALUES (?,?,?," + shardValue + "?) ON DUPLICATE KEY UPDATE packed = ";
    }

    public static TallyWriteStore ofLinks(int shard) {
        return new TallyWriteStore(linkTable(shard), "", "");
    }

    /** This shard's part of the rollups. */
    public static TallyWriteStore ofRollups(int shard) {
        return new TallyWriteStore(ROLLUPS, "shard = " + shard + " AND ", shard + ",");
    }

    static String linkTable(int shard) {
        return "click_tally_" + shard;
    }

    public void add(String subject, TallyEntry hit) {
        file(lists, TallyRowKey.list(subject, hit.quarter()), hit);
    }

    public void write(JdbcTemplate jdbc) {
        Map<TallyRowKey, List<TallyEntry>> sums = new HashMap<>();
        inPortions(lists, cells -> append(jdbc, cells, sums));
        inPortions(sums, cells -> {
            Map<TallyRowKey, byte[]> rows = read(jdbc, cells, "packed", (row, n) -> row.getBytes(4));
            store(
                    jdbc,
                    "VALUES(packed)",
                    cells,
                    cell -> TallyRows.sum(
                            rows.get(cell), QuarterHours.dayOf(cell.first()), requireNonNull(sums.get(cell))));
        });
    }

    /** Only the new hits travel to MySQL. A list without room for them is removed, and all its hits go to the sums. */
    private void append(JdbcTemplate jdbc, List<TallyRowKey> cells, Map<TallyRowKey, List<TallyEntry>> sums) {
        Map<TallyRowKey, Integer> sizes = read(jdbc, cells, "LENGTH(packed)", (row, n) -> row.getInt(4));
        Map<TallyRowKey, byte[]> tails = new LinkedHashMap<>();
        List<TallyRowKey> full = new ArrayList<>();
        for (TallyRowKey cell : cells) {
            List<TallyEntry> hits = requireNonNull(lists.get(cell));
            byte[] tail = TallyRows.list(hits, TallyRows.MAX_LIST - sizes.getOrDefault(cell, 0));
            if (tail != null) {
                tails.put(cell, tail);
                continue;
            }
            fileForSums(sums, cell.subject(), hits);
            if (sizes.containsKey(cell)) {
                full.add(cell);
            }
        }
        store(
                jdbc,
                "CONCAT(packed, SUBSTRING(VALUES(packed), 2))",
                List.copyOf(tails.keySet()),
                cell -> requireNonNull(tails.get(cell)));
        if (!full.isEmpty()) {
            read(jdbc, full, "packed", (row, n) -> TallyRows.hits(row.getBytes(4), row.getInt(3)))
                    .forEach((cell, hits) -> fileForSums(sums, cell.subject(), hits));
            Selection rows = select(full);
            jdbc.update("DELETE " + table + rows.from(), rows.values().toArray());
        }
    }

    private static void fileForSums(Map<TallyRowKey, List<TallyEntry>> sums, String subject, List<TallyEntry> hits) {
        for (TallyEntry hit : hits) {
            file(sums, TallyRowKey.day(subject, hit.quarter()), hit);
            file(sums, TallyRowKey.quarter(subject, hit.quarter()), hit);
        }
    }

    private static void inPortions(Map<TallyRowKey, List<TallyEntry>> additions, Consumer<List<TallyRowKey>> work) {
        List<TallyRowKey> cells = additions.keySet().stream().sorted().toList();
        for (int from = 0; from < cells.size(); from += KEYS_A_QUERY) {
            work.accept(cells.subList(from, Math.min(cells.size(), from + KEYS_A_QUERY)));
        }
    }

    private void store(
            JdbcTemplate jdbc, String merged, List<TallyRowKey> cells, Function<TallyRowKey, byte[]> packed) {
        Batches.insert(jdbc, upsert + merged, cells, (statement, cell) -> {
            statement.setBytes(1, cell.subject().getBytes(UTF_8));
            statement.setInt(2, cell.span());
            statement.setInt(3, cell.first());
            statement.setBytes(4, packed.apply(cell));
        });
    }

    private <T> Map<TallyRowKey, T> read(
            JdbcTemplate jdbc, List<TallyRowKey> cells, String column, RowMapper<T> value) {
        Map<TallyRowKey, T> found = new HashMap<>();
        Selection rows = select(cells);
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

    /** MySQL tries an OR's branches one by one on each row, and searches an IN; so cells of one time share a branch. */
    private Selection select(List<TallyRowKey> cells) {
        List<Object> values = new ArrayList<>();
        StringJoiner branches = new StringJoiner(" OR ", "(", ")");
        cells.stream()
                .collect(
                        Collectors.groupingBy(cell -> "span = " + cell.span() + " AND first_quarter = " + cell.first()))
                .forEach((time, its) -> {
                    branches.add(time + " AND subject IN (" + Sql.marks(its.size()) + ")");
                    its.forEach(cell -> values.add(cell.subject().getBytes(UTF_8)));
                });
        return new Selection(" FROM " + table + " FORCE INDEX (PRIMARY) WHERE " + filter + branches, values);
    }

    private static void file(Map<TallyRowKey, List<TallyEntry>> cells, TallyRowKey cell, TallyEntry hit) {
        cells.computeIfAbsent(cell, absent -> new ArrayList<>(2)).add(hit);
    }
}
