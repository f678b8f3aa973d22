package io.linkshard.create.tally;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Adds hits to a table of packed {@link Rows}, by reading and rewriting them. The caller's transaction must hold the
 * shard's row in {@code click_progress}.
 */
public final class TallyTable {
    static final String ROLLUPS = "click_rollup";

    /** Few enough keys that MySQL and MariaDB both look each up, instead of scanning. */
    private static final int KEYS_A_QUERY = 300;

    private final String select;
    private final String upsert;
    private final Map<Cell, List<Hit>> days = new HashMap<>();

    private TallyTable(String table, String filter, String shardValue) {
        select = "SELECT subject, span, first_quarter, packed FROM " + table + " FORCE INDEX (PRIMARY) WHERE " + filter;
        upsert = "INSERT INTO " + table + " VALUES (?,?,?," + shardValue
                + "?) ON DUPLICATE KEY UPDATE packed = VALUES(packed)";
    }

    public static TallyTable ofLinks(int shard) {
        return new TallyTable(linkTable(shard), "", "");
    }

    /** This shard's part of the rollups. */
    public static TallyTable ofRollups(int shard) {
        return new TallyTable(ROLLUPS, "shard = " + shard + " AND ", shard + ",");
    }

    static String linkTable(int shard) {
        return "click_tally_" + shard;
    }

    public void add(String subject, Hit hit) {
        file(days, Cell.day(subject, hit.quarter()), hit);
    }

    public void write(JdbcTemplate jdbc) {
        Map<Cell, List<Hit>> quarters = new HashMap<>();
        rewrite(jdbc, days, (day, row, hits) -> {
            byte[] list = Rows.append(row, hits);
            if (list != null) {
                return list;
            }
            List<Hit> earlier = row != null && Rows.isList(row) ? Rows.hits(row, day.first()) : List.of();
            Stream.concat(earlier.stream(), hits.stream())
                    .forEach(hit -> file(quarters, Cell.quarter(day.subject(), hit.quarter()), hit));
            return Rows.sum(row, day.first(), hits);
        });
        rewrite(jdbc, quarters, (quarter, row, hits) -> Rows.sum(row, Quarters.dayOf(quarter.first()), hits));
    }

    private interface Rewriter {
        byte[] rewrite(Cell cell, byte @Nullable [] row, List<Hit> hits);
    }

    private void rewrite(JdbcTemplate jdbc, Map<Cell, List<Hit>> additions, Rewriter rewriter) {
        List<Cell> cells = additions.keySet().stream().sorted().toList();
        for (int from = 0; from < cells.size(); from += KEYS_A_QUERY) {
            List<Cell> some = cells.subList(from, Math.min(cells.size(), from + KEYS_A_QUERY));
            Map<Cell, byte[]> rows = read(jdbc, some);
            Batches.insert(jdbc, upsert, some, (statement, cell) -> {
                setKey(statement, 0, cell);
                statement.setBytes(4, rewriter.rewrite(cell, rows.get(cell), requireNonNull(additions.get(cell))));
            });
        }
    }

    private Map<Cell, byte[]> read(JdbcTemplate jdbc, List<Cell> cells) {
        String key = "subject = ? AND span = ? AND first_quarter = ?";
        Map<Cell, byte[]> rows = new HashMap<>();
        jdbc.query(
                select + "(" + String.join(" OR ", Collections.nCopies(cells.size(), key)) + ")",
                statement -> {
                    for (int i = 0; i < cells.size(); i++) {
                        setKey(statement, 3 * i, cells.get(i));
                    }
                },
                row -> {
                    rows.put(
                            new Cell(new String(row.getBytes(1), UTF_8), row.getInt(2), row.getInt(3)),
                            row.getBytes(4));
                });
        return rows;
    }

    private static void setKey(PreparedStatement statement, int before, Cell cell) throws SQLException {
        statement.setBytes(before + 1, cell.subject().getBytes(UTF_8));
        statement.setInt(before + 2, cell.span());
        statement.setInt(before + 3, cell.first());
    }

    private static void file(Map<Cell, List<Hit>> cells, Cell cell, Hit hit) {
        cells.computeIfAbsent(cell, absent -> new ArrayList<>(2)).add(hit);
    }
}
