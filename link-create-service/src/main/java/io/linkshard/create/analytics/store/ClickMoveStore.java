package io.linkshard.create.analytics.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Moves counted visits between clicks and bots. One transaction rewrites a visit's row in the click log and everything
 * that sums it, under the locks that {@link ClickWriteStore} takes, so the figures agree at every moment. The row says
 * which kind the visit has, so to repeat a move changes nothing.
 */
@Component
public final class ClickMoveStore {

    /** Counting waits for a move's locks, so a transaction is no larger than a consumer's. */
    private static final int CLICKS_PER_TRANSACTION = 1000;

    private final Servers servers;
    private final ClickObserver observer;

    /** @param home the shard whose rollups count the visit */
    private record Move(ParsedClick before, ParsedClick after, int home) {}

    ClickMoveStore(Servers servers, ClickObserver observer) {
        this.servers = servers;
        this.observer = observer;
    }

    /** Leaves alone a click that was moved before, so that a person's decision stands. Returns how many were moved. */
    public int setApartAsScanners(List<ClickRef> clicks) {
        return move(
                clicks,
                "kind = 'click' AND NOT moved",
                click -> BotReason.SCANNER.applyTo(click.visit(), click.network()));
    }

    public int makeBots(List<ClickRef> clicks) {
        return move(clicks, "kind = 'click'", click -> BotReason.MANUAL.applyTo(click.visit(), click.network()));
    }

    public int makeClicks(List<ClickRef> bots) {
        return move(bots, "kind = 'bot'", click -> BotReason.removeFrom(click.visit()));
    }

    private int move(List<ClickRef> visits, String condition, Function<ParsedClick, Visit> change) {
        int moved = 0;
        Map<Server, List<ClickRef>> byServer = visits.stream()
                .sorted(Comparator.comparingInt(ClickRef::shard))
                .collect(groupingBy(visit -> servers.of(visit.shard())));
        for (Map.Entry<Server, List<ClickRef>> entry : byServer.entrySet()) {
            Server server = entry.getKey();
            List<ClickRef> all = entry.getValue();
            for (int from = 0; from < all.size(); from += CLICKS_PER_TRANSACTION) {
                List<ClickRef> batch = all.subList(from, Math.min(all.size(), from + CLICKS_PER_TRANSACTION));
                moved += server.transaction(jdbc -> {
                    // The first reading only tells which locks to take.
                    List<Move> due = read(jdbc, server, batch, condition, change);
                    if (due.isEmpty()) {
                        return 0;
                    }
                    Set<Integer> shards = new TreeSet<>();
                    due.forEach(move -> shards.addAll(List.of(move.before().shard(), move.home())));
                    ClickProgressStore.lock(jdbc, shards);
                    List<ClickRef> locked = due.stream()
                            .map(move -> new ClickRef(
                                    move.before().shard(), move.before().id()))
                            .toList();
                    return write(jdbc, server, read(jdbc, server, locked, condition, change));
                });
            }
        }
        return moved;
    }

    private static List<Move> read(
            JdbcTemplate jdbc,
            Server server,
            List<ClickRef> visits,
            String condition,
            Function<ParsedClick, Visit> change) {
        List<String> selects = new ArrayList<>();
        List<Object> ids = new ArrayList<>();
        visits.stream().collect(groupingBy(ClickRef::shard)).forEach((shard, some) -> {
            selects.add("SELECT " + ClickRows.SELECTED + ", home_shard FROM " + ShardTable.CLICK.of(shard)
                    + " FORCE INDEX (PRIMARY) WHERE " + condition + " AND id IN (" + Sql.placeholders(some.size())
                    + ")");
            some.forEach(visit -> ids.add(visit.id()));
        });
        return jdbc.query(
                String.join(" UNION ALL ", selects),
                (row, n) -> {
                    ParsedClick click = ClickRows.read(row);
                    // A home shard may since have gone to another server. Reports sum all rollups, so any can subtract.
                    int home = row.getInt("home_shard");
                    return new Move(
                            click,
                            click.withVisit(change.apply(click)),
                            server.shards().contains(home) ? home : click.shard());
                },
                ids.toArray());
    }

    private int write(JdbcTemplate jdbc, Server server, List<Move> moves) {
        if (moves.isEmpty()) {
            return 0;
        }
        new TallyTailStore(jdbc, System.currentTimeMillis())
                .fold(moves.stream().map(move -> move.before().key()).toList());
        moves.stream()
                .collect(groupingBy(move -> move.before().shard(), TreeMap::new, toList()))
                .forEach((shard, some) -> writeLinks(jdbc, shard, some));
        for (List<Move> ofHome : moves.stream().collect(groupingBy(Move::home)).values()) {
            ofHome.stream()
                    .collect(groupingBy(move -> move.before().workspace()))
                    .values()
                    .forEach(some -> writeRollups(jdbc, server, some));
        }
        ClickFeedStore.append(jdbc, moves.stream().map(Move::after).toList());
        observer.reclassified(
                jdbc,
                moves.stream()
                        .map(Move::after)
                        .map(click ->
                                new ClickObserver.Moved(click.id(), click.key(), click.workspace(), click.visit()))
                        .toList());
        return moves.size();
    }

    private static void writeLinks(JdbcTemplate jdbc, int shard, List<Move> moves) {
        List<ParsedClick> after = moves.stream().map(Move::after).toList();
        ClickRows.update(jdbc, shard, after);
        MovedTotalsStore.writeLinkCounts(jdbc, shard, after);

        TallyWriteStore additions = TallyWriteStore.ofLinks(jdbc, shard);
        TallyRemoveStore removals = new TallyRemoveStore(additions);
        for (Move move : moves) {
            String link = Subjects.link(move.before().key());
            removals.remove(link, entry(move.before(), ""));
            additions.add(link, entry(move.after(), ""));
        }
        removals.write(new RemainingClicksStore.OfLinks(jdbc));
        additions.write();
    }

    /** For visits of one workspace and one home shard. */
    private static void writeRollups(JdbcTemplate jdbc, Server server, List<Move> moves) {
        int home = moves.get(0).home();
        long workspace = moves.get(0).before().workspace();
        List<ParsedClick> after = moves.stream().map(Move::after).toList();
        MovedTotalsStore.writeUsage(jdbc, workspace, home, after);

        TallyWriteStore additions = TallyWriteStore.ofRollups(jdbc, home);
        TallyRemoveStore removals = new TallyRemoveStore(additions);
        for (Move move : moves) {
            ParsedClick click = move.before();
            String link = Subjects.link(click.key());
            for (String subject : Subjects.rollups(workspace, click.group(), click.tags())) {
                removals.remove(subject, entry(click, link));
                additions.add(subject, entry(move.after(), link));
            }
        }
        removals.write(new RemainingClicksStore.OfRollups(jdbc, server.shards(), home, workspace, after));
        additions.write();
    }

    private static TallyEntry entry(ParsedClick click, String link) {
        return new TallyEntry(QuarterHours.of(click.time()), click.visit(), link);
    }
}
