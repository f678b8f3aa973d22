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
 * cuts. So its time follows the number of days and not of clicks.
 */
@Component
public final class TallyStore {
    private final Servers servers;

    private interface RowHandler {
        void accept(int span, int firstQuarter, byte[] packed);
    }

    TallyStore(Servers servers) {
        this.servers = servers;
    }

    public Tally sum(TallyScope scope, int from, int to) {
        List<TallyRows> formats = List.of(FixedRows.FORMAT, TaggedRows.FORMAT);
        StringJoiner rows = new StringJoiner(" OR ");
        formats.forEach(format -> rows.add(rowsOf(format, from, to, day -> true)));
        Tally sum = new Tally();
        scan(scope, rows.toString(), (span, firstQuarter, packed) -> {
            for (TallyRows format : formats) {
                TallyRows.Spans spans = format.spans();
                if (span == spans.list()) {
                    within(format.entries(packed, firstQuarter), from, to)
                            .forEach(entry -> format.addEntry(entry, sum));
                } else if (span == spans.quarter() || span == spans.day()) {
                    format.addSums(packed, QuarterHours.dayOf(firstQuarter), sum);
                }
            }
            sum.limitMemory();
        });
        return sum;
    }

    /** As {@link #sum}, but only how many visits there are of each kind. */
    VisitTotals totals(TallyScope scope, int from, int to) {
        FixedRows format = FixedRows.FORMAT;
        VisitTotals totals = new VisitTotals();
        scan(scope, rowsOf(format, from, to, day -> true), (span, firstQuarter, packed) -> {
            if (span == format.spans().list()) {
                within(format.entries(packed, firstQuarter), from, to).forEach(entry -> {
                    switch (entry.visit().kind()) {
                        case CLICK -> totals.clicks++;
                        case BOT -> totals.botClicks++;
                        case LATE -> totals.lateVisits++;
                    }
                });
            } else {
                format.addTotals(packed, totals);
            }
        });
        return totals;
    }

    /**
     * The distinct visitors in each bucket. Unless buckets are made of whole days in UTC, this reads the quarter-hours
     * of every busy day.
     *
     * @param bucketOf the index of a quarter-hour's bucket
     */
    public long[] visitorsByBucket(TallyScope scope, int from, int to, int buckets, IntUnaryOperator bucketOf) {
        FixedRows format = FixedRows.FORMAT;
        List<DistinctVisitors> visitors =
                Stream.generate(DistinctVisitors::new).limit(buckets).toList();
        IntPredicate inOneBucket =
                day -> bucketOf.applyAsInt(day) == bucketOf.applyAsInt(day + QuarterHours.PER_DAY - 1);
        scan(scope, rowsOf(format, from, to, inOneBucket), (span, firstQuarter, packed) -> {
            if (span == format.spans().list()) {
                within(format.entries(packed, firstQuarter), from, to)
                        .filter(entry -> entry.visit().kind() == Visit.Kind.CLICK)
                        .forEach(entry -> visitors.get(bucketOf.applyAsInt(entry.quarter()))
                                .add(entry.visit().visitor()));
            } else {
                format.addVisitors(packed, visitors.get(bucketOf.applyAsInt(firstQuarter)));
            }
        });
        return visitors.stream().mapToLong(DistinctVisitors::count).toArray();
    }

    private static Stream<TallyEntry> within(List<TallyEntry> entries, int from, int to) {
        return entries.stream().filter(entry -> entry.quarter() >= from && entry.quarter() < to);
    }

    /** One statement for each server. Between two, a list might be emptied into the sums, and count twice. */
    private void scan(TallyScope scope, String condition, RowHandler handler) {
        List<String> subjects = scope.subjects();
        if (subjects.isEmpty()) {
            return;
        }
        LinkKey link = scope.link();
        String table = link == null ? TallyWriteStore.ROLLUP_TABLE : ShardTable.CLICK_TALLY.of(link);
        String query = "SELECT span, first_quarter, packed FROM " + table + " FORCE INDEX (PRIMARY) WHERE subject IN ("
                + Sql.placeholders(subjects.size()) + ") AND (" + condition + ")";
        for (Server server : link == null ? servers.all() : List.of(servers.of(link.shard()))) {
            server.jdbc()
                    .query(
                            query,
                            statement -> {
                                // Tells the driver to stream the rows, instead of holding them all.
                                statement.setFetchSize(Integer.MIN_VALUE);
                                for (int i = 0; i < subjects.size(); i++) {
                                    statement.setBytes(i + 1, subjects.get(i).getBytes(UTF_8));
                                }
                            },
                            row -> {
                                handler.accept(row.getInt(1), row.getInt(2), row.getBytes(3));
                            });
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
