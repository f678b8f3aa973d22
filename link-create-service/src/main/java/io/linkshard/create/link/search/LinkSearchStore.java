package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.Shards;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.store.IndexTerm;
import io.linkshard.create.link.store.LinkIndexStore;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a filter's SQL on every shard, through the index that suits it best. */
@Component
final class LinkSearchStore {
    /** An index is sampled on one shard, and only so far. */
    private static final int SAMPLE = 3_000;

    private final Servers servers;
    private final LinkIndexStore index;
    private final Domains domains;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    /**
     * A stretch of a list.
     *
     * @param candidates in order, the links in it that SQL lets through
     * @param end null if the stretch reaches the end of its part of the list
     */
    record Window(List<ListPosition> candidates, @Nullable ListPosition end) {}

    /** @param column as {@link Breakdown#column} gives it; null for the links that are doubtful */
    record Sum(@Nullable String column, LinkTotals totals) {}

    LinkSearchStore(Servers servers, LinkIndexStore index, Domains domains, LifecycleSettings lifecycle, Clock clock) {
        this.servers = servers;
        this.index = index;
        this.domains = domains;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    LinkConditions conditions(LinkFilter filter) {
        boolean indexed = !termScans(filter).isEmpty() && index.backlog() == 0;
        return new LinkConditions(filter, clock.instant(), lifecycle.retention(), domains.directory(), indexed);
    }

    /**
     * Picks the index that gets to the links with the least reading. One that is not in the list's order has to be read
     * whole for every page, which still pays if it is small.
     *
     * @param part null for a sum, which reads all of the links in any order
     */
    IndexScan choose(LinkConditions conditions, LinkOrder.@Nullable Part part, int limit) {
        LinkFilter filter = conditions.filter;
        List<IndexScan> scans = new ArrayList<>(conditions.indexed ? termScans(filter) : List.of());
        if (filter.url() != null) {
            scans.add(0, IndexScan.byUrl(filter.workspaceId(), filter.url()));
        }
        if (filter.url() != null || (filter.externalId() != null && conditions.indexed)) {
            return scans.get(0);
        }
        LinkOrder.Sort sort = part == null ? LinkOrder.Sort.CREATED_AT : part.sort();
        if (scans.isEmpty() && sort == LinkOrder.Sort.CREATED_AT) {
            scans.add(IndexScan.byTime(filter.workspaceId()));
        }
        if (sort != LinkOrder.Sort.CREATED_AT || filter.minClicks() > 0) {
            scans.add(IndexScan.byClicks(
                    filter.workspaceId(),
                    sort == LinkOrder.Sort.CREATED_AT ? LinkOrder.Sort.CLICKS : sort,
                    Math.max(1, filter.minClicks())));
        }
        if (scans.size() == 1) {
            return scans.get(0);
        }
        Map<IndexScan, Long> sizes =
                scans.stream().collect(Collectors.toMap(scan -> scan, scan -> sample(scan, conditions)));
        long matches = Math.max(1, Collections.min(sizes.values()));
        return Collections.min(scans, Comparator.comparingLong(scan -> {
            long size = requireNonNull(sizes.get(scan));
            if (part == null) {
                return size;
            }
            if (scan.order() == sort) {
                return size >= SAMPLE
                        ? size * (limit / 40 + 5) / matches
                        : Math.min(size, size * (limit / 40 + 5) / matches);
            }
            return size < SAMPLE ? size : Long.MAX_VALUE;
        }));
    }

    /** The external id comes first. The index holds a deleted link under no other term. */
    private static List<IndexScan> termScans(LinkFilter filter) {
        Stream<List<IndexTerm>> terms = filter.status() == LinkStatus.DELETED
                ? Stream.of(List.of(IndexTerm.DELETED))
                : Stream.of(
                        Stream.ofNullable(filter.externalId())
                                .map(IndexTerm::externalId)
                                .toList(),
                        Stream.ofNullable(filter.importId())
                                .map(IndexTerm::ofImport)
                                .toList(),
                        Stream.ofNullable(filter.tag()).map(IndexTerm::tag).toList(),
                        Stream.ofNullable(filter.groupIds())
                                .flatMap(Set::stream)
                                .map(IndexTerm::group)
                                .toList());
        // The default group stands for every deleted group too, and very many ranges would make the statement too long.
        return terms.filter(some -> !some.isEmpty() && some.size() <= 10)
                .map(some -> IndexScan.byTerms(filter.workspaceId(), some))
                .toList();
    }

    /** Codes spread links evenly, so one shard speaks for all. */
    private long sample(IndexScan scan, LinkConditions conditions) {
        int shard = Math.floorMod(conditions.filter.workspaceId(), Shards.COUNT);
        long entries = 0;
        for (Clause range : scan.ranges()) {
            Clause select = Clause.join(
                            "SELECT COUNT(*) FROM (SELECT 1 FROM " + scan.table() + " WHERE ",
                            " AND ",
                            bounded(scan, range, conditions),
                            " LIMIT " + SAMPLE + ") entries")
                    .onShard(shard);
            entries += requireNonNull(servers.of(shard)
                    .jdbc()
                    .queryForObject(select.sql(), Long.class, select.arguments().toArray()));
        }
        return Math.min(entries, SAMPLE);
    }

    /**
     * The next stretch of a list. Each shard is asked for its Nth index entry past the cursor, and the nearest answer
     * ends the window. No shard has more than N entries in it, so its cost is bounded however few of them match.
     */
    Window window(
            LinkConditions conditions, IndexScan scan, LinkOrder.Part part, @Nullable ListPosition after, int depth) {
        Keyset keyset = new Keyset(scan, part);
        List<Clause> past = after == null ? List.of() : List.of(keyset.beyond(after));
        List<Clause> matching = new ArrayList<>(past);
        matching.add(conditions.possible());
        if (part.clicked() != null) {
            matching.add(Clause.of("COALESCE(c.clicks, 0)" + (part.clicked() ? " > 0" : " = 0")));
        }
        String joined = scan.joined(conditions.readsCounts() || part.clicked() != null);
        if (scan.order() != part.sort()) {
            return sortedWindow(
                    positions(conditions, scan, keyset, joined, matching, keyset.orderBy() + " LIMIT " + depth), depth);
        }
        ListPosition end = positions(
                        conditions,
                        scan,
                        keyset,
                        scan.table(),
                        past,
                        keyset.orderBy() + " LIMIT " + (depth - 1) + ", 1")
                .stream()
                .findFirst()
                .orElse(null);
        if (end != null) {
            matching.add(keyset.upTo(end));
        }
        return new Window(positions(conditions, scan, keyset, joined, matching, ""), end);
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
            LinkConditions conditions, IndexScan scan, Keyset keyset, String from, List<Clause> where, String ending) {
        List<Clause> selects = scan.ranges().stream()
                .map(range -> Clause.join(
                        "(SELECT " + keyset.columns() + " FROM " + from + " WHERE ",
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
                                        row.getLong(1) + keyset.part().offset(), Sql.key(row)),
                                union.arguments().toArray()));
            }
        }
        positions.sort(keyset.part().comparator());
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
        Clause value = Clause.join(
                "IF(",
                "",
                List.of(conditions.doubtful()),
                ", NULL, CAST(" + (by == null ? "''" : by.column()) + " AS BINARY))");
        String totals =
                withClicks ? "COUNT(*), SUM(c.clicks > 0), SUM(c.clicks > 1), SUM(c.clicks)" : "COUNT(*), 0, 0, 0";
        Clause ranges = Clause.any(scan.ranges().stream()
                .map(range -> Clause.all(bounded(scan, range, conditions)))
                .toList());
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
                                    new LinkTotals(row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5)));
                        },
                        select.arguments().toArray());
    }

    private static List<Clause> bounded(IndexScan scan, Clause range, LinkConditions conditions) {
        List<Clause> clauses = new ArrayList<>(List.of(range));
        if (scan.order() == LinkOrder.Sort.CREATED_AT) {
            clauses.addAll(conditions.created(scan.alias()));
        }
        return clauses;
    }

    /** The columns that order a part of a list. Comparisons are spelt out, because MySQL makes no index range of rows. */
    private record Keyset(IndexScan scan, LinkOrder.Part part) {
        String value() {
            String table =
                    scan.order() == part.sort() ? scan.alias() : part.sort() == LinkOrder.Sort.CREATED_AT ? "l" : "c";
            return table + "." + part.sort().column;
        }

        String columns() {
            return "%1$s, %2$s.domain_id, %2$s.code".formatted(value(), scan.alias());
        }

        String orderBy() {
            return " ORDER BY " + (part.ascending() ? columns() : columns().replace(",", " DESC,") + " DESC");
        }

        Clause beyond(ListPosition position) {
            return compare(part.ascending() ? ">" : "<", "", position);
        }

        Clause upTo(ListPosition position) {
            return compare(part.ascending() ? "<" : ">", "=", position);
        }

        private Clause compare(String operator, String orEqual, ListPosition position) {
            long value = position.value() - part.offset();
            int domainId = position.key().domainId();
            return Clause.of(
                    "(%1$s %3$s ? OR (%1$s = ? AND (%2$s.domain_id %3$s ? OR (%2$s.domain_id = ? AND %2$s.code %3$s%4$s ?))))"
                            .formatted(value(), scan.alias(), operator, orEqual),
                    value,
                    value,
                    domainId,
                    domainId,
                    position.key().code().value());
        }
    }
}
