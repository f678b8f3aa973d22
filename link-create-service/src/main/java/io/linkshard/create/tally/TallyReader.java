package io.linkshard.create.tally;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.storage.Server;
import io.linkshard.create.storage.Servers;
import io.linkshard.create.storage.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Sums packed {@link Rows} over a range of quarters. It reads one row for each whole day in UTC, and quarter rows only
 * for a busy day that the range cuts, so its time follows the number of days and not of clicks.
 */
public final class TallyReader {
    private final List<Server> servers;
    private final String table;
    private final String shardColumn;
    private final List<String> subjects;

    private interface Sink {
        void hit(Hit hit);

        void tally(Unpacker packed, int firstQuarter);
    }

    /** One writer's row for a subject's day. */
    private record Day(String subject, int shard, int first) {}

    private TallyReader(List<Server> servers, String table, String shardColumn, List<String> subjects) {
        this.servers = servers;
        this.table = table;
        this.shardColumn = shardColumn;
        this.subjects = subjects;
    }

    public static TallyReader ofLink(Servers servers, LinkKey key) {
        return new TallyReader(
                List.of(servers.of(key.shard())), TallyTable.linkTable(key.shard()), "0", List.of(Subjects.link(key)));
    }

    /** The sum of these rollups, over every server. */
    public static TallyReader ofRollups(Servers servers, List<String> subjects) {
        return new TallyReader(servers.all(), TallyTable.ROLLUPS, "shard", subjects);
    }

    /** From one quarter up to, and without, another. */
    public Tally read(int from, int to) {
        Tally sum = new Tally();
        scan(from, to, day -> true, new Sink() {
            @Override
            public void hit(Hit hit) {
                sum.add(hit);
            }

            @Override
            public void tally(Unpacker packed, int firstQuarter) {
                sum.merge(packed, Quarters.dayOf(firstQuarter));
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
        List<Visitors> each = Stream.generate(Visitors::new).limit(buckets).toList();
        IntPredicate inOneBucket = day -> bucketOf.applyAsInt(day) == bucketOf.applyAsInt(day + Quarters.A_DAY - 1);
        scan(from, to, inOneBucket, new Sink() {
            @Override
            public void hit(Hit hit) {
                if (hit.visit().kind() == Visit.Kind.CLICK) {
                    each.get(bucketOf.applyAsInt(hit.quarter())).add(hit.visit().visitor());
                }
            }

            @Override
            public void tally(Unpacker packed, int firstQuarter) {
                Tally.mergeVisitors(packed, each.get(bucketOf.applyAsInt(firstQuarter)));
            }
        });
        return each.stream().mapToLong(Visitors::count).toArray();
    }

    /** A day that was a list when it was read may have quarter rows a moment later. Those must not count again. */
    private void scan(int from, int to, IntPredicate takeWhole, Sink sink) {
        for (Server server : servers) {
            Set<Day> cut = new HashSet<>();
            rows(server, Quarters.A_DAY, Quarters.dayOf(from), to, (day, first, row) -> {
                if (Rows.isList(row)) {
                    Rows.hits(row, first).stream()
                            .filter(hit -> hit.quarter() >= from && hit.quarter() < to)
                            .forEach(sink::hit);
                } else if (first >= from && first + Quarters.A_DAY <= to && takeWhole.test(first)) {
                    sink.tally(Rows.body(row), first);
                } else {
                    cut.add(day);
                }
            });
            for (int start : cut.stream().mapToInt(Day::first).distinct().toArray()) {
                rows(server, 1, Math.max(from, start), Math.min(to, start + Quarters.A_DAY), (day, quarter, row) -> {
                    if (cut.contains(day)) {
                        sink.tally(Rows.body(row), quarter);
                    }
                });
            }
        }
    }

    private interface RowReader {
        void read(Day day, int firstQuarter, byte[] row);
    }

    private void rows(Server server, int span, int from, int to, RowReader reader) {
        if (subjects.isEmpty()) {
            return;
        }
        server.jdbc()
                .query(
                        "SELECT subject, " + shardColumn + ", first_quarter, packed FROM " + table
                                + " WHERE subject IN ("
                                + Sql.marks(subjects.size()) + ") AND span = " + span + " AND first_quarter >= " + from
                                + " AND first_quarter < " + to,
                        statement -> {
                            // The driver's sign to stream rows instead of holding them all.
                            statement.setFetchSize(Integer.MIN_VALUE);
                            for (int i = 0; i < subjects.size(); i++) {
                                statement.setBytes(i + 1, subjects.get(i).getBytes(UTF_8));
                            }
                        },
                        row -> {
                            int first = row.getInt(3);
                            Day day = new Day(new String(row.getBytes(1), UTF_8), row.getInt(2), Quarters.dayOf(first));
                            reader.read(day, first, row.getBytes(4));
                        });
    }
}
