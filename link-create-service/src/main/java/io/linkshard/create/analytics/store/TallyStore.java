package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Sums {@link TallyRows} over a range of {@link QuarterHours}, which includes {@code from} and leaves out {@code to}. It
 * reads the list and the sums of each whole day in UTC, and the sums of quarter-hours only for a day that the range
 * cuts. So its time follows the number of days and not of clicks. For a link it adds the {@link TallyTailStore tail}.
 */
@Component
public final class TallyStore {
    private final Servers servers;

    /** The rows to read, and the range in which their single visits must lie. */
    private record Query(TallyScope scope, List<TallyRows> formats, int from, int to, IntPredicate mayReadWholeDay) {
        Stream<TallyEntry> within(List<TallyEntry> entries) {
            return entries.stream().filter(entry -> entry.quarter() >= from && entry.quarter() < to);
        }
    }

    private interface ListHandler {
        void accept(TallyRows format, Stream<TallyEntry> entries);
    }

    private interface SumsHandler {
        void accept(TallyRows format, int firstQuarter, byte[] packed);
    }

    TallyStore(Servers servers) {
        this.servers = servers;
    }

    public Tally sum(TallyScope scope, int from, int to) {
        Tally sum = new Tally();
        scan(
                new Query(scope, List.of(FixedRows.FORMAT, TaggedRows.FORMAT), from, to, day -> true),
                (format, entries) -> {
                    entries.forEach(entry -> format.addEntry(entry, sum));
                    sum.limitMemory();
                },
                (format, firstQuarter, packed) -> {
                    format.addSums(packed, QuarterHours.dayOf(firstQuarter), sum);
                    sum.limitMemory();
                });
        return sum;
    }

    /** As {@link #sum}, but only how many visits there are of each kind. */
    VisitTotals totals(TallyScope scope, int from, int to) {
        VisitTotals totals = new VisitTotals();
        scan(
                new Query(scope, List.of(FixedRows.FORMAT), from, to, day -> true),
                (format, entries) -> entries.forEach(entry -> {
                    switch (entry.visit().kind()) {
                        case CLICK -> totals.clicks++;
                        case BOT -> totals.botClicks++;
                        case LATE -> totals.lateVisits++;
                    }
                }),
                (format, firstQuarter, packed) -> FixedRows.FORMAT.addTotals(packed, totals));
        return totals;
    }

    /**
     * The distinct visitors in each bucket. Unless buckets are made of whole days in UTC, this reads the quarter-hours
     * of every busy day.
     *
     * @param bucketOf the index of a quarter-hour's bucket
     */
    public long[] visitorsByBucket(TallyScope scope, int from, int to, int buckets, IntUnaryOperator bucketOf) {
        List<DistinctVisitors> visitors =
                Stream.generate(DistinctVisitors::new).limit(buckets).toList();
        IntPredicate inOneBucket =
                day -> bucketOf.applyAsInt(day) == bucketOf.applyAsInt(day + QuarterHours.PER_DAY - 1);
        scan(
                new Query(scope, List.of(FixedRows.FORMAT), from, to, inOneBucket),
                (format, entries) -> entries.filter(entry -> entry.visit().kind() == Visit.Kind.CLICK)
                        .forEach(entry -> visitors.get(bucketOf.applyAsInt(entry.quarter()))
                                .add(entry.visit().visitor())),
                (format, firstQuarter, packed) ->
                        FixedRows.FORMAT.addVisitors(packed, visitors.get(bucketOf.applyAsInt(firstQuarter))));
        return visitors.stream().mapToLong(DistinctVisitors::count).toArray();
    }

    /**
     * One statement for each server. Between two, a list might be emptied into the sums, or the tail folded into a list, and
     * count twice.
     */
    private void scan(Query query, ListHandler lists, SumsHandler sums) {
        List<String> subjects = query.scope().subjects();
        if (subjects.isEmpty()) {
            return;
        }
        LinkKey link = query.scope().link();
        String table = link == null ? TallyWriteStore.ROLLUP_TABLE : ShardTable.CLICK_TALLY.of(link);
        StringJoiner rows = new StringJoiner(" OR ", "(", ")");
        query.formats().forEach(format -> rows.add(rowsOf(format, query.from(), query.to(), query.mayReadWholeDay())));
        String select = "SELECT span, first_quarter, packed FROM " + table + " FORCE INDEX (PRIMARY) WHERE subject IN ("
                + Sql.placeholders(subjects.size()) + ") AND " + rows
                + (link == null ? "" : " UNION ALL SELECT NULL, 0, packed" + TallyTailStore.rowsOf(link));
        for (Server server : link == null ? servers.all() : List.of(servers.of(link.shard()))) {
            server.jdbc()
                    .query(
                            select,
                            statement -> {
                                // Tells the driver to stream the rows, instead of holding them all.
                                statement.setFetchSize(Integer.MIN_VALUE);
                                for (int i = 0; i < subjects.size(); i++) {
                                    statement.setBytes(i + 1, subjects.get(i).getBytes(UTF_8));
                                }
                            },
                            row -> {
                                int span = row.getInt(1);
                                if (row.wasNull()) {
                                    readTail(query, row.getBytes(3), lists);
                                } else {
                                    readTally(query, span, row.getInt(2), row.getBytes(3), lists, sums);
                                }
                            });
        }
    }

    private static void readTail(Query query, byte[] packed, ListHandler lists) {
        TailRows.read(
                packed,
                query.scope().subjects()::contains,
                (subject, entries) -> query.formats().forEach(format -> lists.accept(format, query.within(entries))));
    }

    private static void readTally(
            Query query, int span, int firstQuarter, byte[] packed, ListHandler lists, SumsHandler sums) {
        for (TallyRows format : query.formats()) {
            TallyRows.Spans spans = format.spans();
            if (span == spans.list()) {
                lists.accept(format, query.within(format.entries(packed, firstQuarter)));
            } else if (span == spans.quarter() || span == spans.day()) {
                sums.accept(format, firstQuarter, packed);
            }
        }
    }

    /** As SQL: every day's list, and for each run of days either their own sums or those of their quarter-hours. */
    private static String rowsOf(TallyRows format, int from, int to, IntPredicate mayReadWholeDay) {
        TallyRows.Spans spans = format.spans();
        IntUnaryOperator spanOf = day -> day >= from && day + QuarterHours.PER_DAY <= to && mayReadWholeDay.test(day)
                ? spans.day()
                : spans.quarter();
        StringJoiner ranges = new StringJoiner(" OR ").add(range(spans.list(), QuarterHours.dayOf(from), to));
        int start = from;
        for (int day = QuarterHours.dayOf(from); day < to; day += QuarterHours.PER_DAY) {
            int next = day + QuarterHours.PER_DAY;
            if (next >= to || spanOf.applyAsInt(next) != spanOf.applyAsInt(day)) {
                ranges.add(range(spanOf.applyAsInt(day), start, Math.min(next, to)));
                start = next;
            }
        }
        return ranges.toString();
    }

    private static String range(int span, int from, int to) {
        return "span = " + span + " AND first_quarter >= " + from + " AND first_quarter < " + to;
    }
}
