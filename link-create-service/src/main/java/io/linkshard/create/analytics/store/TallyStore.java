package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Sums packed {@link TallyRows} over a range of quarters. It reads a list and a tally for each whole day in UTC, and quarter
 * rows only for a day that the range cuts, so its time follows the number of days and not of clicks.
 */
public final class TallyStore {
    private final List<Server> servers;
    private final String table;

    private final List<String> subjects;

    private interface Sink {
        void hit(TallyEntry hit);

        void tally(PackedReader packed, int firstQuarter);
    }

    private TallyStore(List<Server> servers, String table, List<String> subjects) {
        this.servers = servers;
        this.table = table;

        this.subjects = subjects;
    }

    public static TallyStore ofLink(Servers servers, LinkKey key) {
        return new TallyStore(
                List.of(servers.of(key.shard())), TallyWriteStore.linkTable(key.shard()), List.of(Subjects.link(key)));
    }

    /** The sum of these rollups, over every server. */
    public static TallyStore ofRollups(Servers servers, List<String> subjects) {
        return new TallyStore(servers.all(), TallyWriteStore.ROLLUPS, subjects);
    }

    /** From one quarter up to, and without, another. */
    public Tally read(int from, int to) {
        Tally sum = new Tally();
        scan(from, to, day -> true, new Sink() {
            @Override
            public void hit(TallyEntry hit) {
                sum.add(hit);
            }

            @Override
            public void tally(PackedReader packed, int firstQuarter) {
                sum.merge(packed, QuarterHours.dayOf(firstQuarter));
            }
        });
        return sum;
    }

    /**
     * The distinct visitors in each bucket. Unless buckets are made of whole days in UTC, this reads the quarter rows
     * of every busy day.
     *
     * @param bucketOf the index of a quarter's bucket
     */
    public long[] visitors(int from, int to, int buckets, IntUnaryOperator bucketOf) {
        List<DistinctVisitors> each =
                Stream.generate(DistinctVisitors::new).limit(buckets).toList();
        IntPredicate inOneBucket = day -> bucketOf.applyAsInt(day) == bucketOf.applyAsInt(day + QuarterHours.A_DAY - 1);
        scan(from, to, inOneBucket, new Sink() {
            @Override
            public void hit(TallyEntry hit) {
                if (hit.visit().kind() == Visit.Kind.CLICK) {
                    each.get(bucketOf.applyAsInt(hit.quarter())).add(hit.visit().visitor());
                }
            }

            @Override
            public void tally(PackedReader packed, int firstQuarter) {
                Tally.mergeVisitors(packed, each.get(bucketOf.applyAsInt(firstQuarter)));
            }
        });
        return each.stream().mapToLong(DistinctVisitors::count).toArray();
    }

    /** One statement a server, since between two a list might be emptied into the tallies and count twice. */
    private void scan(int from, int to, IntPredicate takeWhole, Sink sink) {
        if (subjects.isEmpty()) {
            return;
        }
        String query = "SELECT span, first_quarter, packed FROM " + table + " FORCE INDEX (PRIMARY) WHERE subject IN ("
                + Sql.marks(subjects.size()) + ") AND " + cells(from, to, takeWhole);
        for (Server server : servers) {
            server.jdbc()
                    .query(
                            query,
                            statement -> {
                                // The driver's sign to stream rows instead of holding them all.
                                statement.setFetchSize(Integer.MIN_VALUE);
                                for (int i = 0; i < subjects.size(); i++) {
                                    statement.setBytes(i + 1, subjects.get(i).getBytes(UTF_8));
                                }
                            },
                            row -> {
                                if (row.getInt(1) == TallyRowKey.LIST) {
                                    TallyRows.hits(row.getBytes(3), row.getInt(2)).stream()
                                            .filter(hit -> hit.quarter() >= from && hit.quarter() < to)
                                            .forEach(sink::hit);
                                } else {
                                    sink.tally(TallyRows.tally(row.getBytes(3)), row.getInt(2));
                                }
                            });
        }
    }

    /** As SQL: every day's list, and each run of days by its day tallies or else by its quarters. */
    private static String cells(int from, int to, IntPredicate takeWhole) {
        IntUnaryOperator span =
                day -> day >= from && day + QuarterHours.A_DAY <= to && takeWhole.test(day) ? QuarterHours.A_DAY : 1;
        StringJoiner ranges =
                new StringJoiner(" OR ", "(", ")").add(range(TallyRowKey.LIST, QuarterHours.dayOf(from), to));
        int start = from;
        for (int day = QuarterHours.dayOf(from); day < to; day += QuarterHours.A_DAY) {
            int next = day + QuarterHours.A_DAY;
            if (next >= to || span.applyAsInt(next) != span.applyAsInt(day)) {
                ranges.add(range(span.applyAsInt(day), start, Math.min(next, to)));
                start = next;
            }
        }
        return ranges.toString();
    }

    private static String range(int span, int from, int to) {
        return "span = " + span + " AND first_quarter >= " + from + " AND first_quarter < " + to;
    }
}
