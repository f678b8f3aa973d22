package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.ShardTable;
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
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Stores one server's part of a batch, in one transaction, so that each click counts once however often it comes.
 *
 * <p>The transaction first locks its shards' rows in {@code click_progress}. Whoever else has the same clicks, such as
 * a consumer that has lost its partitions and does not know it yet, waits there and then finds them stored. Only
 * clicks whose ids are not in {@code click_N} are inserted and summed.
 *
 * <p>Rollups span shards. Each consumer adds to rows of its own, filed under one of its shards, the <i>home shard</i>, and
 * guarded by that shard's lock; queries sum all home shards on all servers. So consumers never wait for each other, and no
 * transaction spans servers.
 */
public final class ClickWriteStore {
    /** A smaller batch means that the consumer has time, so its links' tallies do not trail. */
    static final int LARGE_BATCH = 1000;

    private static final int IDS_PER_QUERY = 500;
    private static final Comparator<ParsedClick> BY_ID = (a, b) -> Arrays.compareUnsigned(a.id(), b.id());

    private final JdbcTemplate jdbc;
    private final int homeShard;
    private final ClickObserver observer;
    private final TallyWriteStore rollups;
    private final TallyTailStore tail;
    private final Map<UsageKey, VisitTotals> usage = new HashMap<>();
    private int tooOld;

    /** @param tooOld clicks that are older than the click log's retention. They may be repeats, so they are not counted. */
    public record Outcome(int stored, int duplicates, int tooOld) {}

    private record UsageKey(long workspace, int month) {}

    private ClickWriteStore(JdbcTemplate jdbc, int homeShard, ClickObserver observer) {
        this.jdbc = jdbc;
        this.observer = observer;
        this.homeShard = homeShard;
        rollups = TallyWriteStore.ofRollups(jdbc, homeShard);
        tail = new TallyTailStore(jdbc, System.currentTimeMillis());
    }

    /** @param readUntil by shard, when the last of these records reached its partition */
    public static Outcome store(Server server, int homeShard, List<ParsedClick> clicks, Map<Integer, Long> readUntil) {
        return store(server, homeShard, clicks, readUntil, ClickObserver.NONE);
    }

    /** The same, and the observer hears of the clicks that are new. */
    public static Outcome store(
            Server server,
            int homeShard,
            List<ParsedClick> clicks,
            Map<Integer, Long> readUntil,
            ClickObserver observer) {
        return server.transaction(jdbc -> new ClickWriteStore(jdbc, homeShard, observer).write(clicks, readUntil));
    }

    private Outcome write(List<ParsedClick> clicks, Map<Integer, Long> readUntil) {
        Map<Integer, List<ParsedClick>> byShard =
                clicks.stream().collect(Collectors.groupingBy(ParsedClick::shard, TreeMap::new, Collectors.toList()));
        Set<Integer> shards = new TreeSet<>(byShard.keySet());
        shards.addAll(readUntil.keySet());
        shards.add(homeShard);
        Map<Integer, ClickProgressStore.Marks> marks = ClickProgressStore.lock(jdbc, shards);
        tail.foldDue(shards);
        BulkInsert log = new BulkInsert(jdbc);
        Map<Integer, Long> newest = new HashMap<>();
        List<ParsedClick> stored = new ArrayList<>();
        for (Map.Entry<Integer, List<ParsedClick>> entry : byShard.entrySet()) {
            int shard = entry.getKey();
            List<ParsedClick> newClicks = withoutRepeats(shard, entry.getValue(), requireNonNull(marks.get(shard)));
            if (!newClicks.isEmpty()) {
                ClickRows.insert(log, shard, homeShard, newClicks);
                sum(shard, newClicks, clicks.size() >= LARGE_BATCH);
                newest.put(shard, newClicks.get(newClicks.size() - 1).time());
                stored.addAll(newClicks);
            }
        }
        tail.write();
        RecentClickStore.append(jdbc, stored);
        ClickFeedStore.append(jdbc, stored);
        observer.stored(jdbc, stored, new VerdictTimes(stored, System.currentTimeMillis()));
        rollups.write();
        writeUsage();
        ClickProgressStore.advance(jdbc, readUntil, newest);
        return new Outcome(stored.size(), clicks.size() - stored.size() - tooOld, tooOld);
    }

    /** The clicks that have not been counted, oldest first. */
    private List<ParsedClick> withoutRepeats(int shard, List<ParsedClick> clicks, ClickProgressStore.Marks marks) {
        Set<ParsedClick> newClicks = new TreeSet<>(BY_ID);
        for (ParsedClick click : clicks) {
            if (click.time() > marks.removedUntil()) {
                newClicks.add(click);
            } else {
                tooOld++;
            }
        }
        List<byte[]> possibleRepeats = newClicks.stream()
                .takeWhile(click -> click.time() <= marks.newest())
                .map(ParsedClick::id)
                .toList();
        Set<byte[]> known = new TreeSet<>(Arrays::compareUnsigned);
        for (int from = 0; from < possibleRepeats.size(); from += IDS_PER_QUERY) {
            List<byte[]> ids = possibleRepeats.subList(from, Math.min(possibleRepeats.size(), from + IDS_PER_QUERY));
            known.addAll(jdbc.query(
                    "SELECT id FROM " + ShardTable.CLICK.of(shard) + " FORCE INDEX (PRIMARY) WHERE id IN ("
                            + Sql.placeholders(ids.size()) + ")",
                    (row, n) -> row.getBytes(1),
                    ids.toArray()));
        }
        return newClicks.stream().filter(click -> !known.contains(click.id())).toList();
    }

    private void sum(int shard, List<ParsedClick> clicks, boolean mayTrail) {
        Map<String, List<TallyEntry>> ofLinks = new HashMap<>();
        Map<LinkKey, VisitTotals> counts = new HashMap<>();
        for (ParsedClick click : clicks) {
            counts.computeIfAbsent(click.key(), key -> new VisitTotals()).add(click);
            tally(
                    click,
                    (link, entry) -> ofLinks.computeIfAbsent(link, first -> new ArrayList<>(2))
                            .add(entry),
                    rollups);
            usage.computeIfAbsent(
                            new UsageKey(click.workspace(), MonthNumbers.of(click.time())), key -> new VisitTotals())
                    .add(click);
        }
        TallyWriteStore tallies = TallyWriteStore.ofLinks(jdbc, shard);
        if (mayTrail) {
            tail.add(shard, ofLinks, tallies);
        } else {
            ofLinks.forEach(tallies::addAll);
        }
        tallies.write();
        writeCounts(shard, counts);
    }

    /** Adds the click to its link's tallies, and to the rollups of its workspace, group and tags. */
    static void tally(ParsedClick click, BiConsumer<String, TallyEntry> tallies, TallyWriteStore rollups) {
        int quarter = QuarterHours.of(click.time());
        String link = Subjects.link(click.key());
        tallies.accept(link, new TallyEntry(quarter, click.visit(), ""));
        TallyEntry entry = new TallyEntry(quarter, click.visit(), link);
        rollups.add(Subjects.workspace(click.workspace()), entry);
        rollups.add(Subjects.group(click.workspace(), click.group()), entry);
        click.tags().forEach(tag -> rollups.add(Subjects.tag(click.workspace(), tag), entry));
    }

    private void writeCounts(int shard, Map<LinkKey, VisitTotals> counts) {
        MultiRowInsert upsert = new MultiRowInsert(
                jdbc,
                "INSERT INTO " + ShardTable.LINK_COUNT.of(shard)
                        + " (domain_id, code, clicks, bot_clicks, late_visits, first_click_at, last_click_at, workspace_id)",
                """
                ON DUPLICATE KEY UPDATE clicks = clicks + VALUES(clicks),
                  bot_clicks = bot_clicks + VALUES(bot_clicks), late_visits = late_visits + VALUES(late_visits),
                  first_click_at = COALESCE(LEAST(first_click_at, VALUES(first_click_at)), first_click_at, VALUES(first_click_at)),
                  last_click_at = COALESCE(GREATEST(last_click_at, VALUES(last_click_at)), last_click_at, VALUES(last_click_at))""");
        new TreeMap<>(counts)
                .forEach((key, totals) -> upsert.add(
                        key.domainId(),
                        key.code().value(),
                        totals.clicks,
                        totals.botClicks,
                        totals.lateVisits,
                        totals.firstClickAt,
                        totals.lastClickAt,
                        totals.workspace));
        upsert.flush();
    }

    private void writeUsage() {
        List<Object[]> rows = new ArrayList<>();
        usage.forEach((key, totals) -> rows.add(new Object[] {
            key.workspace(), key.month(), homeShard, totals.clicks, totals.botClicks, totals.lateVisits
        }));
        jdbc.batchUpdate("""
                INSERT INTO click_usage VALUES (?,?,?,?,?,?) ON DUPLICATE KEY UPDATE
                clicks = clicks + VALUES(clicks),
                bot_clicks = bot_clicks + VALUES(bot_clicks),
                late_visits = late_visits + VALUES(late_visits)""", rows);
    }
}
