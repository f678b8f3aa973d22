package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.Shards;
import io.linkshard.create.link.store.ConversionTotals;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a filter's SQL on every shard. */
@Component
final class LinkSearchStore {

    private final Servers servers;

    /**
     * A stretch of a list.
     *
     * @param candidates in order, the links in it that SQL lets through
     * @param end null if the stretch reaches the end of its part of the list
     */
    record Window(List<ListPosition> candidates, @Nullable ListPosition end) {}

    /** @param column as {@link Breakdown#column} gives it; null for the links that are doubtful */
    record Sum(@Nullable String column, LinkTotals totals) {}

    LinkSearchStore(Servers servers) {
        this.servers = servers;
    }

    /** How many entries the scan has on one shard, up to the limit. Codes spread links evenly, so one speaks for all. */
    long sample(IndexScan scan, LinkConditions conditions, int limit) {
        int shard = Math.floorMod(conditions.filter.workspaceId(), Shards.COUNT);
        long entries = 0;
        for (Clause range : scan.ranges()) {
            Clause select = Clause.join(
                            "SELECT COUNT(*) FROM (SELECT 1 FROM " + scan.table() + " WHERE ",
                            " AND ",
                            bounded(scan, range, conditions),
                            " LIMIT " + limit + ") entries")
                    .onShard(shard);
            entries += requireNonNull(servers.of(shard)
                    .jdbc()
                    .queryForObject(select.sql(), Long.class, select.arguments().toArray()));
        }
        return Math.min(entries, limit);
    }

    /**
     * The next stretch of a list. Each shard is asked for its Nth index entry past the cursor, and the nearest answer
     * ends the window. No shard has more than N entries in it, so its cost is bounded however few of them match.
     */
    Window window(
            LinkConditions conditions, IndexScan scan, LinkOrder.Part part, @Nullable ListPosition after, int depth) {
        SortColumns columns = new SortColumns(scan, part);
        List<Clause> past = after == null ? List.of() : List.of(columns.beyond(after));
        List<Clause> matching = new ArrayList<>(past);
        matching.add(conditions.possible());
        if (part.clicked() != null) {
            matching.add(Clause.of("COALESCE(c.clicks, 0)" + (part.clicked() ? " > 0" : " = 0")));
        }
        String joined = scan.joined(conditions.readsCounts() || part.clicked() != null);
        if (scan.order() != part.sort()) {
            return sortedWindow(
                    positions(conditions, scan, columns, joined, matching, columns.orderBy() + " LIMIT " + depth),
                    depth);
        }
        ListPosition end = positions(
                        conditions,
                        scan,
                        columns,
                        scan.table(),
                        past,
                        columns.orderBy() + " LIMIT " + (depth - 1) + ", 1")
                .stream()
                .findFirst()
                .orElse(null);
        if (end != null) {
            matching.add(columns.upTo(end));
        }
        return new Window(positions(conditions, scan, columns, joined, matching, ""), end);
    }

    /** Where MySQL had to sort, the window ends with the first shard that has given all that it was asked for. */
    private static Window sortedWindow(List<ListPosition> firsts, int depth) {
        int[] given = new int[Shards.COUNT];
        for (int i = 0; i < firsts.size(); i++) {
            if (++given[firsts.get(i).key().shard()] == depth) {
                return new Window(firsts.subList(0, i + 1), firsts.get(i));
            }
        }
        return new Window(firsts, null);
    }

    /** In order. It is one statement for each server. */
    private List<ListPosition> positions(
            LinkConditions conditions,
            IndexScan scan,
            SortColumns columns,
            String from,
            List<Clause> where,
            String ending) {
        List<Clause> selects = scan.ranges().stream()
                .map(range -> Clause.join(
                        "(SELECT " + columns.list() + " FROM " + from + " WHERE ",
                        " AND ",
                        Stream.concat(bounded(scan, range, conditions).stream(), where.stream())
                                .toList(),
                        ending + ")"))
                .toList();
        List<ListPosition> positions = new ArrayList<>();
        for (Server server : servers.all()) {
            if (!server.shards().isEmpty()) {
                Clause union = Clause.join(
                        "",
                        " UNION ALL ",
                        server.shards().stream()
                                .flatMap(shard -> selects.stream().map(select -> select.onShard(shard)))
                                .toList(),
                        "");
                positions.addAll(server.jdbc()
                        .query(
                                union.sql(),
                                (row, n) -> new ListPosition(
                                        row.getLong(1) + columns.part().offset(), Sql.key(row)),
                                union.arguments().toArray()));
            }
        }
        positions.sort(columns.part().comparator());
        return positions;
    }

    /**
     * Adds up one shard's links.
     *
     * @param withClicks false to count only the links, which is quicker
     */
    List<Sum> sum(
            int shard,
            LinkConditions conditions,
            IndexScan scan,
            @Nullable Breakdown by,
            boolean withClicks,
            int maxRows) {
        Clause value = rowValue(conditions, by);
        String totals =
                withClicks ? "COUNT(*), SUM(c.clicks > 0), SUM(c.clicks > 1), SUM(c.clicks)" : "COUNT(*), 0, 0, 0";
        Clause ranges = ranges(scan, conditions);
        Clause select = Clause.join(
                        "SELECT ",
                        " ",
                        List.of(
                                value,
                                Clause.of("AS row_value, " + totals + " FROM "
                                        + scan.joined(withClicks || conditions.readsCounts()) + " WHERE"),
                                Clause.all(List.of(ranges, conditions.possible()))),
                        " GROUP BY row_value LIMIT " + maxRows)
                .onShard(shard);
        return servers.of(shard)
                .jdbc()
                .query(
                        select.sql(),
                        (row, n) -> {
                            byte[] column = row.getBytes(1);
                            return new Sum(
                                    column == null ? null : new String(column, UTF_8),
                                    new LinkTotals(
                                            row.getLong(2),
                                            row.getLong(3),
                                            row.getLong(4),
                                            row.getLong(5),
                                            ConversionTotals.NONE));
                        },
                        select.arguments().toArray());
    }

    /** Null for a link that is doubtful. */
    static Clause rowValue(LinkConditions conditions, @Nullable Breakdown by) {
        return Clause.join(
                "IF(",
                "",
                List.of(conditions.doubtful()),
                ", NULL, CAST(" + (by == null ? "''" : by.column()) + " AS BINARY))");
    }

    static Clause ranges(IndexScan scan, LinkConditions conditions) {
        return Clause.any(scan.ranges().stream()
                .map(range -> Clause.all(bounded(scan, range, conditions)))
                .toList());
    }

    private static List<Clause> bounded(IndexScan scan, Clause range, LinkConditions conditions) {
        List<Clause> clauses = new ArrayList<>(List.of(range));
        if (scan.order() == LinkOrder.Sort.CREATED_AT) {
            clauses.addAll(conditions.created(scan.alias()));
        }
        return clauses;
    }
}
