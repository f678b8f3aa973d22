package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads clicks from MySQL. An unfiltered count comes from the sums, in a time that follows the number of days. Any other
 * goes once through the click log, and adds each visit to the same kind of {@link Tally}, so the two ways agree. The sums
 * say beforehand how long that would take.
 */
@Component
public final class MySqlClickReader implements ClickReader {

    private static final int EXTRA_CANDIDATES = 20;
    private static final int VISITS_PER_MEMORY_CHECK = 100;

    /** No visit is stored with a time further ahead. */
    private static final Duration MAX_CLOCK_ERROR = Duration.ofDays(2);

    private static final Comparator<ValueCounts.Count> LARGEST_FIRST =
            Comparator.comparingLong(ValueCounts.Count::clicks).reversed().thenComparing(ValueCounts.Count::value);

    private final TallyStore tallies;
    private final ClickLogStore log;
    private final ClickScanStore scans;
    private final ClickProgressStore progress;
    private final ClickLogSettings settings;
    private final Clock clock;

    /** @param links by {@link Subjects subject} */
    private record Counted(Tally tally, @Nullable List<Long> seriesVisitors, List<ValueCounts.Count> links) {}

    MySqlClickReader(
            TallyStore tallies,
            ClickLogStore log,
            ClickScanStore scans,
            ClickProgressStore progress,
            ClickLogSettings settings,
            Clock clock) {
        this.tallies = tallies;
        this.log = log;
        this.scans = scans;
        this.progress = progress;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public ClickCounts count(ClickScope scope, CountQuery query) {
        // Read before the visits, so that it never promises more than they hold.
        Instant countedUntil = progress.countedUntil(scope.sums());
        boolean summed = isSummed(scope, query);
        Counted counted = summed ? fromSums(scope.sums(), query) : fromLog(scope, query);
        Tally tally = counted.tally();
        long[] series = new long[query.bucketStarts().size()];
        IntUnaryOperator bucketOf = query.bucketOf();
        tally.forEachQuarter((quarter, clicks) -> series[bucketOf.applyAsInt(quarter)] += clicks);
        return new ClickCounts(
                tally.clicks(),
                tally.botClicks(),
                tally.lateVisits(),
                tally.visitors(),
                Arrays.stream(series).boxed().toList(),
                counted.seriesVisitors(),
                breakdowns(Dimension.ALL, tally::breakdown, query.top()),
                breakdowns(
                        Dimension.OF_BOTS, dimension -> tally.taggedBreakdown(dimension, Visit.Kind.BOT), query.top()),
                counted.links().stream()
                        .map(link -> new ClickCounts.LinkClicks(Subjects.parseLink(link.value()), link.clicks()))
                        .toList(),
                countedUntil,
                // Read after the visits, so that it covers what was removed meanwhile.
                summed ? null : completeFrom(scope, query.from(), query.to()));
    }

    @Override
    public Page<LoggedClick> page(LinkKey link, ClickFilter filter, @Nullable String cursor, int limit) {
        if (!filter.values().isEmpty()) {
            requireAffordable(ClickScope.ofLink(link), filter.from(), filter.to());
        }
        return log.page(link, filter, cursor, limit);
    }

    @Override
    public <T> void forEach(
            List<T> links, Function<T, LinkKey> keyOf, ClickFilter filter, BiConsumer<T, LoggedClick> handler) {
        log.forEach(links, keyOf, filter, handler);
    }

    @Override
    public void walk(ClickScope scope, ClickFilter filter, Consumer<List<LoggedClick>> handler) {
        for (int shard : scope.shards()) {
            scans.walk(
                    shard,
                    scope,
                    filter,
                    clicks ->
                            handler.accept(clicks.stream().map(LoggedClick::of).toList()));
        }
    }

    @Override
    public @Nullable Instant completeFrom(ClickScope scope, Instant from, Instant to) {
        return completeFrom(scope, from, to, progress.removedUntil(scope.sums()));
    }

    /** The same for any click log that has lost the visits up to this time, since the sums know them all. */
    public @Nullable Instant completeFrom(ClickScope scope, Instant from, Instant to, long removedUntil) {
        Instant kept = Instant.ofEpochMilli(removedUntil + 1);
        return removedUntil > 0 && visits(scope, from, to.isBefore(kept) ? to : kept) > 0 ? kept : null;
    }

    /** Whether {@link #count} needs no click log for this. */
    public static boolean isSummed(ClickScope scope, CountQuery query) {
        return scope.hasOwnSums() && query.filters().isEmpty();
    }

    private Counted fromSums(TallyScope scope, CountQuery query) {
        int from = query.firstQuarter();
        int to = query.endQuarter();
        Tally tally = tallies.sum(scope, from, to);
        List<Long> visitors = !query.seriesVisitors()
                ? null
                : Arrays.stream(tallies.visitorsByBucket(
                                scope, from, to, query.bucketStarts().size(), query.bucketOf()))
                        .boxed()
                        .toList();
        if (tally.links().exact() || query.topLinks() == 0) {
            return new Counted(tally, visitors, tally.links().top(query.topLinks()));
        }
        // Folded counts only give the candidates, and each link's own sums decide.
        Stream<ValueCounts.Count> recounted = tally.links().top(query.topLinks() + EXTRA_CANDIDATES).stream()
                .map(link -> new ValueCounts.Count(
                        link.value(),
                        tallies.totals(TallyScope.ofLink(Subjects.parseLink(link.value())), from, to).clicks));
        return new Counted(tally, visitors, largest(recounted, query.topLinks()));
    }

    private Counted fromLog(ClickScope scope, CountQuery query) {
        requireAffordable(scope, query.from(), query.to());
        ClickFilter filter = new ClickFilter(query.from(), query.to(), ClickFilter.Kind.ALL, query.filters());
        Tally tally = new Tally();
        IntUnaryOperator bucketOf = query.bucketOf();
        List<DistinctVisitors> visitors = Stream.generate(DistinctVisitors::new)
                .limit(query.seriesVisitors() ? query.bucketStarts().size() : 0)
                .toList();
        List<ValueCounts.Count> links = new ArrayList<>();
        for (int shard : scope.shards()) {
            // A link's visits are all in one shard. So the ranking is exact, and holds only one shard's links at a
            // time.
            Map<String, Long> clicksByLink = new HashMap<>();
            scans.stream(shard, scope, filter, (time, link, visit) -> {
                int quarter = QuarterHours.of(time);
                tally.addFixed(new TallyEntry(quarter, visit, ""));
                tally.tagged().add(visit);
                if (visit.kind() == Visit.Kind.CLICK) {
                    clicksByLink.merge(link, 1L, Long::sum);
                    if (query.seriesVisitors()) {
                        visitors.get(bucketOf.applyAsInt(quarter)).add(visit.visitor());
                    }
                }
                if ((tally.clicks() + tally.botClicks() + tally.lateVisits()) % VISITS_PER_MEMORY_CHECK == 0) {
                    tally.limitMemory();
                }
            });
            links.addAll(largest(
                    clicksByLink.entrySet().stream().map(link -> new ValueCounts.Count(link.getKey(), link.getValue())),
                    query.topLinks()));
        }
        return new Counted(
                tally,
                query.seriesVisitors()
                        ? visitors.stream().map(DistinctVisitors::count).toList()
                        : null,
                largest(links.stream(), query.topLinks()));
    }

    private void requireAffordable(ClickScope scope, Instant from, Instant to) {
        Instant kept = Instant.ofEpochMilli(progress.removedUntil(scope.sums()));
        long visits = visits(scope, from.isAfter(kept) ? from : kept, to);
        if (visits > settings.maxFilteredVisits()) {
            throw new ApiException(
                    ErrorType.TOO_COSTLY, Message.of("analytics.too-costly", visits, settings.maxFilteredVisits()));
        }
    }

    /** At least the scope's visits in the range, by the sums. */
    private long visits(ClickScope scope, Instant from, Instant to) {
        long end = Math.min(to.toEpochMilli(), clock.millis() + MAX_CLOCK_ERROR.toMillis());
        return from.toEpochMilli() >= end
                ? 0
                : tallies.totals(scope.sums(), QuarterHours.of(from.toEpochMilli()), QuarterHours.of(end - 1) + 1)
                        .visits();
    }

    private static List<ValueCounts.Count> largest(Stream<ValueCounts.Count> counts, int limit) {
        return counts.filter(count -> count.clicks() > 0)
                .sorted(LARGEST_FIRST)
                .limit(limit)
                .toList();
    }

    private static Map<Dimension, List<ValueCounts.Count>> breakdowns(
            List<Dimension> dimensions, Function<Dimension, ValueCounts> counts, int top) {
        Map<Dimension, List<ValueCounts.Count>> breakdowns = new LinkedHashMap<>();
        dimensions.forEach(
                dimension -> breakdowns.put(dimension, counts.apply(dimension).top(top)));
        return breakdowns;
    }
}
