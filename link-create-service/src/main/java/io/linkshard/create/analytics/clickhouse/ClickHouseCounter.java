package io.linkshard.create.analytics.clickhouse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickCounts;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.CountQuery;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.ValueCounts;
import io.linkshard.create.analytics.store.Visit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes a report's counts in three queries: the clicks, the other visits and the visitors. */
@Component
final class ClickHouseCounter {
    /** A visitor's token is one of so many values, followed by the length of a run of zeros. */
    private static final double TOKEN_PREFIXES = 1 << 26;

    private static final int LONGEST_RUN = 38;

    private final ClickHouse server;
    private final ClickHouseLog log;

    /** @param set the column that the row is grouped by */
    private record Group(String set, String value, long visits, int quarter, int domainId) {}

    ClickHouseCounter(ClickHouse server, ClickHouseLog log) {
        this.server = server;
        this.log = log;
    }

    /** @param completeFrom is asked after the visits were read, so that it covers what was removed meanwhile */
    ClickCounts count(
            ClickScope scope,
            CountQuery query,
            @Nullable Instant countedUntil,
            Supplier<@Nullable Instant> completeFrom) {
        ClickFilter filter = new ClickFilter(query.from(), query.to(), ClickFilter.Kind.CLICK, query.filters());
        Map<String, List<Group>> clicks = groupClicks(scope, filter, query);
        Map<String, List<Group>> others = groupOthers(scope, filter.withKind(ClickFilter.Kind.ALL), query.top());
        Map<Long, Long> visitors = visitors(scope, filter, query);

        long[] series = new long[query.bucketStarts().size()];
        IntUnaryOperator bucketOf = query.bucketOf();
        clicks.getOrDefault("quarter", List.of())
                .forEach(group -> series[bucketOf.applyAsInt(group.quarter())] += group.visits());
        long total = Arrays.stream(series).sum();
        Map<String, Long> kinds =
                others.getOrDefault("kind", List.of()).stream().collect(Collectors.toMap(Group::value, Group::visits));
        return new ClickCounts(
                total,
                kinds.getOrDefault(Visit.Kind.BOT.label(), 0L),
                kinds.getOrDefault(Visit.Kind.LATE.label(), 0L),
                Math.min(total, visitors.getOrDefault(0L, 0L)),
                Arrays.stream(series).boxed().toList(),
                query.seriesVisitors()
                        ? firstQuarters(query).stream()
                                .map(start -> visitors.getOrDefault(start, 0L))
                                .toList()
                        : null,
                breakdowns(Dimension.ALL, clicks, query.top()),
                breakdowns(Dimension.OF_BOTS, others, query.top()),
                clicks.getOrDefault("code", List.of()).stream()
                        .limit(query.topLinks())
                        .map(link ->
                                new ClickCounts.LinkClicks(LinkKey.of(link.domainId(), link.value()), link.visits()))
                        .toList(),
                countedUntil,
                completeFrom.get());
    }

    /** How many visitors it takes to give so many different tokens, since among millions some share one. */
    static long visitorsBehind(long tokens) {
        return tokens == 0
                ? 0
                : Math.round(new BrentSolver(0.01)
                        .solve(
                                1000,
                                visitors -> IntStream.rangeClosed(1, LONGEST_RUN)
                                                .mapToDouble(run -> -TOKEN_PREFIXES
                                                        * Math.expm1(-Math.scalb(visitors, -run) / TOKEN_PREFIXES))
                                                .sum()
                                        - (double) tokens,
                                0,
                                0x1p60,
                                (double) tokens));
    }

    /** One pass, so that the series and every breakdown add up to the same number. A key outside a row's set is empty. */
    private Map<String, List<Group>> groupClicks(ClickScope scope, ClickFilter filter, CountQuery query) {
        List<String> texts = new ArrayList<>(
                query.top() == 0
                        ? List.of()
                        : Dimension.ALL.stream().map(ClickHouseRows::column).toList());
        StringJoiner sets = new StringJoiner(", ").add("(quarter)");
        texts.forEach(column -> sets.add("(" + column + ")"));
        if (query.topLinks() > 0) {
            texts.add("code");
            sets.add("(domain_id, code)");
        }
        String columns = "multiIf("
                + texts.stream()
                        .map(column -> "grouping(%1$s) = 0, '%1$s', ".formatted(column))
                        .collect(joining())
                + "true, 'quarter', '') AS grouped, concat('', ''"
                + texts.stream().map(column -> ", " + column).collect(joining())
                + ") AS value, toInt64(count()) AS visits, quarter, "
                + (query.topLinks() > 0 ? "domain_id" : "toInt32(0)") + " AS domain";
        return groups(log.select(columns, scope, filter)
                .add(
                        " GROUP BY GROUPING SETS (" + sets
                                + ") ORDER BY visits DESC, domain, value LIMIT ? BY grouped, quarter",
                        Math.max(1, Math.max(query.top(), query.topLinks()))));
    }

    private Map<String, List<Group>> groupOthers(ClickScope scope, ClickFilter filter, int top) {
        String columns =
                "multiIf(grouping(reason) = 0, 'reason', grouping(bot_network) = 0, 'bot_network', 'kind') AS grouped,"
                        + " if(grouped = 'kind', kind, concat(reason, bot_network)) AS value, toInt64(count()) AS visits, toInt32(0), toInt32(0)";
        return groups(log.select(columns, scope, filter)
                .add(
                        " AND kind <> 'click' GROUP BY GROUPING SETS ((kind), (kind, reason), (kind, bot_network))"
                                + " HAVING grouped = 'kind' OR kind = 'bot' ORDER BY visits DESC, value LIMIT ? BY grouped",
                        Math.max(2, top)));
    }

    /** By the first quarter of each bucket, and under 0 for the whole range. Exact up to 4,096, as in the sums. */
    private Map<Long, Long> visitors(ClickScope scope, ClickFilter filter, CountQuery query) {
        ClickHouseQuery select = new ClickHouseQuery("SELECT toInt64(uniqCombined64(17)(visitor)), ");
        if (query.seriesVisitors()) {
            log.where(select.add("roundDown(toInt64(quarter), ?) AS bucket", firstQuarters(query)), scope, filter)
                    .add(" GROUP BY bucket WITH ROLLUP");
        } else {
            log.where(select.add("toInt64(0)"), scope, filter);
        }
        Map<Long, Long> visitors = new HashMap<>();
        server.list(select, row -> Map.entry(row.getLong(2), row.getLong(1)))
                .forEach(bucket -> visitors.put(bucket.getKey(), visitorsBehind(bucket.getValue())));
        return visitors;
    }

    private Map<String, List<Group>> groups(ClickHouseQuery query) {
        return server
                .list(
                        query,
                        row -> new Group(
                                row.getString(1),
                                row.getString(2),
                                row.getLong(3),
                                row.getInteger(4),
                                row.getInteger(5)))
                .stream()
                .collect(groupingBy(Group::set));
    }

    private static List<Long> firstQuarters(CountQuery query) {
        return query.bucketStarts().stream()
                .map(start -> (long) QuarterHours.of(start.toEpochMilli()))
                .toList();
    }

    private static Map<Dimension, List<ValueCounts.Count>> breakdowns(
            List<Dimension> dimensions, Map<String, List<Group>> groups, int top) {
        Map<Dimension, List<ValueCounts.Count>> breakdowns = new LinkedHashMap<>();
        dimensions.forEach(dimension -> breakdowns.put(
                dimension,
                groups.getOrDefault(ClickHouseRows.column(dimension), List.of()).stream()
                        .limit(top)
                        .map(group -> new ValueCounts.Count(group.value(), group.visits()))
                        .toList()));
        return breakdowns;
    }
}
