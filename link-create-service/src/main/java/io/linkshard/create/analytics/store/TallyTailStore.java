package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Lets links' tallies trail the click log under load. Most links of a large batch have a click or two in it, and each would
 * cost a row or two of {@code click_tally_N}. Their visits wait together in the <i>tail</i> instead, which a link's report
 * adds, and are <i>folded</i> into the tallies within {@link #PERIOD}: once for a link, however many batches it was in.
 *
 * <p>The caller's transaction must hold the locks on the shards' rows in {@code click_progress}. Whoever changes a link's
 * tallies other than by adding to them must {@link #fold} its tail first.
 */
final class TallyTailStore {
    /** A longer one would save more writes, and give each report more to read. */
    static final Duration PERIOD = Duration.ofMinutes(2);

    /** So many visits are worth the link's own rows. Keeping them out also keeps the tail short. */
    static final int BUSY_LINK = 20;

    private static final int BUCKETS = 8;

    /** A batch with more for one bucket comes from a backlog, and has most of a period's visits to those links already. */
    private static final int MAX_ROW_BYTES = 64 << 10;

    /** After an outage every bucket is due. A batch takes twice the usual share or more, and leaves the rest to the next. */
    static final int MAX_FOLDS = 32;

    static final int ROWS_PER_PAGE = 100;

    private final JdbcTemplate jdbc;
    private final long now;
    private final MultiRowInsert rows;

    private record Bucket(int shard, int number) {
        static Bucket of(LinkKey link) {
            return new Bucket(link.shard(), numberOf(Subjects.link(link)));
        }

        /** Stored rows depend on it. Java specifies a string's hash. */
        static int numberOf(String subject) {
            return Math.floorMod(subject.hashCode(), BUCKETS);
        }

        /** Buckets take their turns evenly through a period, so that every batch has the same work. */
        long turnsBefore(long time) {
            long period = PERIOD.toMillis();
            return Math.floorDiv(time + period * (number * Shards.COUNT + shard) / (BUCKETS * Shards.COUNT), period);
        }

        String condition() {
            return "shard = " + shard + " AND bucket = " + number;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(long storedAt, byte[] packed) {}

    private record Waiting(Bucket bucket, long since) {}

    TallyTailStore(JdbcTemplate jdbc, long now) {
        this.jdbc = jdbc;
        this.now = now;
        // Two batches can have the same time. The second row's marker is then left out.
        rows = new MultiRowInsert(
                jdbc,
                "INSERT INTO click_tail",
                "ON DUPLICATE KEY UPDATE packed = CONCAT(packed, SUBSTRING(VALUES(packed), 2))");
    }

    /** The FROM and WHERE of the rows that may hold visits of this link. */
    static String rowsOf(LinkKey link) {
        return " FROM click_tail WHERE " + Bucket.of(link).condition();
    }

    /** Takes the visits that are better off in the tail, for {@link #write}, and gives the others to the tallies. */
    void add(int shard, Map<String, List<TallyEntry>> bySubject, TallyWriteStore tallies) {
        Map<Integer, Map<String, List<TallyEntry>>> buckets = new TreeMap<>();
        bySubject.forEach((subject, entries) -> {
            if (entries.size() >= BUSY_LINK) {
                tallies.addAll(subject, entries);
            } else {
                buckets.computeIfAbsent(Bucket.numberOf(subject), number -> new HashMap<>())
                        .put(subject, entries);
            }
        });
        buckets.forEach((number, links) -> {
            byte[] row = TailRows.pack(links, MAX_ROW_BYTES);
            if (row == null) {
                links.forEach(tallies::addAll);
            } else {
                rows.add(shard, number, now, row);
            }
        });
    }

    void write() {
        rows.flush();
    }

    /** Folds the buckets whose turn has come since their oldest row was written. */
    void foldDue(Collection<Integer> shards) {
        waiting(shards).stream()
                .filter(this::isDue)
                .sorted(Comparator.comparingLong(Waiting::since))
                .limit(MAX_FOLDS)
                .forEach(waiting -> foldBucket(waiting.bucket()));
    }

    void foldAll(int shard) {
        waiting(List.of(shard)).forEach(waiting -> foldBucket(waiting.bucket()));
    }

    /** Afterwards, the tallies of these links have all their visits. Those of other links stay in the tail. */
    void fold(Collection<LinkKey> links) {
        Map<Bucket, Set<String>> subjects =
                links.stream().collect(groupingBy(Bucket::of, mapping(Subjects::link, toSet())));
        waiting(links.stream().map(LinkKey::shard).distinct().toList()).stream()
                .map(Waiting::bucket)
                .filter(subjects::containsKey)
                .forEach(bucket -> foldLinks(bucket, requireNonNull(subjects.get(bucket))));
    }

    /** Needs no lock. */
    boolean holdsAnyFrom(int shard, long time) {
        return waiting(List.of(shard)).stream().anyMatch(waiting -> waiting.since() <= time);
    }

    private boolean isDue(Waiting waiting) {
        return waiting.bucket().turnsBefore(now) > waiting.bucket().turnsBefore(waiting.since());
    }

    private List<Waiting> waiting(Collection<Integer> shards) {
        return jdbc.query(
                "SELECT shard, bucket, MIN(stored_at) FROM click_tail WHERE shard IN ("
                        + Sql.placeholders(shards.size()) + ") GROUP BY shard, bucket",
                (row, n) -> new Waiting(new Bucket(row.getInt(1), row.getInt(2)), row.getLong(3)),
                shards.toArray());
    }

    private void foldBucket(Bucket bucket) {
        inPages(
                bucket,
                (page, tallies) -> page.forEach(row -> TailRows.read(row.packed(), any -> true, tallies::addAll)));
        jdbc.update("DELETE FROM click_tail WHERE " + bucket.condition());
    }

    private void foldLinks(Bucket bucket, Set<String> subjects) {
        inPages(bucket, (page, tallies) -> {
            for (Row row : page) {
                byte[] rest = TailRows.without(row.packed(), subjects::contains);
                if (rest.length < row.packed().length) {
                    TailRows.read(row.packed(), subjects::contains, tallies::addAll);
                    jdbc.update(
                            "UPDATE click_tail SET packed = ? WHERE " + bucket.condition() + " AND stored_at = ?",
                            rest,
                            row.storedAt());
                }
            }
        });
    }

    /** Writes what the work adds to the tallies after each page, so that memory never holds more. */
    private void inPages(Bucket bucket, BiConsumer<List<Row>, TallyWriteStore> work) {
        List<Row> page = List.of();
        do {
            page = jdbc.query(
                    "SELECT stored_at, packed FROM click_tail WHERE " + bucket.condition()
                            + " AND stored_at > ? ORDER BY stored_at LIMIT " + ROWS_PER_PAGE,
                    (row, n) -> new Row(row.getLong(1), row.getBytes(2)),
                    page.isEmpty() ? Long.MIN_VALUE : page.get(page.size() - 1).storedAt());
            TallyWriteStore tallies = TallyWriteStore.ofLinks(jdbc, bucket.shard());
            work.accept(page, tallies);
            tallies.write();
        } while (page.size() == ROWS_PER_PAGE);
    }
}
