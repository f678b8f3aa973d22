package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.Batches;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.Subjects;
import io.linkshard.create.analytics.store.TallyEntry;
import io.linkshard.create.analytics.store.TallyWriteStore;
import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Stores one server's share of a batch, in one transaction, so that each click counts once however often it comes.
 *
 * <p>The transaction first locks its shards' rows in {@code click_progress}. Whoever else has the same clicks, such as
 * a consumer that has lost its partitions and does not know it yet, waits there and then finds them stored. Only
 * clicks whose ids are not in {@code click_N} are inserted and summed.
 *
 * <p>Rollups span shards. Each consumer adds to rows of its own, filed under one of its shards, the <i>home</i>, and
 * guarded by that shard's lock; queries sum all homes on all servers. So consumers never wait for each other, and no
 * transaction spans servers.
 */
final class ClickWriteStore {
    private static final int IDS_A_QUERY = 500;
    private static final Comparator<ParsedClick> BY_ID = (a, b) -> Arrays.compareUnsigned(a.id(), b.id());

    private final JdbcTemplate jdbc;
    private final int home;
    private final TallyWriteStore rollups;
    private final Map<Usage, VisitTotals> usage = new HashMap<>();
    private int tooOld;

    /** @param tooOld clicks from before the oldest that are kept, which may have been counted and so are not */
    record Outcome(int stored, int duplicates, int tooOld) {}

    private record Usage(long workspace, int month) {}

    private ClickWriteStore(JdbcTemplate jdbc, int home) {
        this.jdbc = jdbc;
        this.home = home;
        rollups = TallyWriteStore.ofRollups(home);
    }

    /** @param readUntil by shard, when the last of these records reached its partition */
    static Outcome store(Server server, int home, List<ParsedClick> clicks, Map<Integer, Long> readUntil) {
        return server.transaction(jdbc -> new ClickWriteStore(jdbc, home).write(clicks, readUntil));
    }

    private Outcome write(List<ParsedClick> clicks, Map<Integer, Long> readUntil) {
        Map<Integer, List<ParsedClick>> byShard =
                clicks.stream().collect(Collectors.groupingBy(ParsedClick::shard, TreeMap::new, Collectors.toList()));
        Set<Integer> shards = new TreeSet<>(byShard.keySet());
        shards.addAll(readUntil.keySet());
        shards.add(home);
        Map<Integer, ClickProgressStore.Marks> marks = ClickProgressStore.lock(jdbc, shards);
        Map<Integer, Long> newest = new HashMap<>();
        int stored = 0;
        for (Map.Entry<Integer, List<ParsedClick>> entry : byShard.entrySet()) {
            int shard = entry.getKey();
            List<ParsedClick> fresh = fresh(shard, entry.getValue(), requireNonNull(marks.get(shard)));
            if (!fresh.isEmpty()) {
                insert(shard, fresh);
                sum(shard, fresh);
                newest.put(shard, fresh.get(fresh.size() - 1).time());
                stored += fresh.size();
            }
        }
        rollups.write(jdbc);
        writeUsage();
        ClickProgressStore.advance(jdbc, readUntil, newest);
        return new Outcome(stored, clicks.size() - stored - tooOld, tooOld);
    }

    /** The clicks that have not been counted, oldest first. */
    private List<ParsedClick> fresh(int shard, List<ParsedClick> clicks, ClickProgressStore.Marks marks) {
        Set<ParsedClick> fresh = new TreeSet<>(BY_ID);
        for (ParsedClick click : clicks) {
            if (click.time() > marks.removedUntil()) {
                fresh.add(click);
            } else {
                tooOld++;
            }
        }
        List<byte[]> doubtful = fresh.stream()
                .takeWhile(click -> click.time() <= marks.newest())
                .map(ParsedClick::id)
                .toList();
        Set<byte[]> known = new TreeSet<>(Arrays::compareUnsigned);
        for (int from = 0; from < doubtful.size(); from += IDS_A_QUERY) {
            List<byte[]> ids = doubtful.subList(from, Math.min(doubtful.size(), from + IDS_A_QUERY));
            known.addAll(jdbc.query(
                    "SELECT id FROM click_" + shard + " FORCE INDEX (PRIMARY) WHERE id IN (" + Sql.marks(ids.size())
                            + ")",
                    (row, n) -> row.getBytes(1),
                    ids.toArray()));
        }
        return fresh.stream().filter(click -> !known.contains(click.id())).toList();
    }

    private void insert(int shard, List<ParsedClick> clicks) {
        Batches.insert(jdbc, "INSERT INTO click_" + shard + " VALUES (?,?,?,?)", clicks, (row, click) -> {
            row.setBytes(1, click.id());
            row.setInt(2, click.key().domainId());
            row.setBytes(3, click.key().code().value().getBytes(UTF_8));
            row.setBytes(4, click.visit().pack());
        });
    }

    private void sum(int shard, List<ParsedClick> clicks) {
        TallyWriteStore tallies = TallyWriteStore.ofLinks(shard);
        Map<LinkKey, VisitTotals> counts = new HashMap<>();
        for (ParsedClick click : clicks) {
            int quarter = QuarterHours.of(click.time());
            String link = Subjects.link(click.key());
            counts.computeIfAbsent(click.key(), key -> new VisitTotals()).add(click);
            tallies.add(link, new TallyEntry(quarter, click.visit(), ""));
            TallyEntry hit = new TallyEntry(quarter, click.visit(), link);
            rollups.add(Subjects.workspace(click.workspace()), hit);
            rollups.add(Subjects.group(click.workspace(), click.group()), hit);
            click.tags().forEach(tag -> rollups.add(Subjects.tag(click.workspace(), tag), hit));
            usage.computeIfAbsent(new Usage(click.workspace(), MonthNumbers.of(click.time())), key -> new VisitTotals())
                    .add(click);
        }
        tallies.write(jdbc);
        writeCounts(shard, counts);
    }

    private void writeCounts(int shard, Map<LinkKey, VisitTotals> counts) {
        String upsert = """
                 (domain_id, code, clicks, bot_clicks, late_visits, first_click_at, last_click_at)
                VALUES (?,?,?,?,?,?,?) ON DUPLICATE KEY UPDATE
                clicks = clicks + VALUES(clicks),
                bot_clicks = bot_clicks + VALUES(bot_clicks),
                late_visits = late_visits + VALUES(late_visits),
                first_click_at = COALESCE(LEAST(first_click_at, VALUES(first_click_at)), first_click_at, VALUES(first_click_at)),
                last_click_at = COALESCE(GREATEST(last_click_at, VALUES(last_click_at)), last_click_at, VALUES(last_click_at))""";
        List<LinkKey> keys = counts.keySet().stream().sorted().toList();
        Batches.insert(jdbc, "INSERT INTO link_count_" + shard + upsert, keys, (row, key) -> {
            VisitTotals totals = requireNonNull(counts.get(key));
            row.setInt(1, key.domainId());
            row.setBytes(2, key.code().value().getBytes(UTF_8));
            row.setLong(3, totals.clicks);
            row.setLong(4, totals.botClicks);
            row.setLong(5, totals.lateVisits);
            row.setObject(6, totals.firstClickAt);
            row.setObject(7, totals.lastClickAt);
        });
    }

    private void writeUsage() {
        List<Object[]> rows = new ArrayList<>();
        usage.forEach((key, totals) -> rows.add(
                new Object[] {key.workspace(), key.month(), home, totals.clicks, totals.botClicks, totals.lateVisits}));
        jdbc.batchUpdate("""
                INSERT INTO click_usage VALUES (?,?,?,?,?,?) ON DUPLICATE KEY UPDATE
                clicks = clicks + VALUES(clicks),
                bot_clicks = bot_clicks + VALUES(bot_clicks),
                late_visits = late_visits + VALUES(late_visits)""", rows);
    }
}
