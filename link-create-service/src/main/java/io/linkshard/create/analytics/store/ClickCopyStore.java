package io.linkshard.create.analytics.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code click_copy}: whether ClickHouse is switched on, and how far it has come. Every instance goes by it. */
@Component
public final class ClickCopyStore {
    /** Far longer than it takes to put some visits back and change them. */
    private static final Duration HOLD = Duration.ofMinutes(10);

    private final Servers servers;
    private final Clock clock;

    /** A row, or the sum of several. The migration explains the columns. */
    public record Copy(long since, long checkpoint, boolean complete, long countedUntil, long removedUntil) {
        private Copy and(Copy other) {
            return new Copy(
                    since,
                    Math.max(checkpoint, other.checkpoint),
                    complete && other.complete,
                    Math.min(countedUntil, other.countedUntil),
                    Math.max(removedUntil, other.removedUntil));
        }
    }

    ClickCopyStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    /** Empty if ClickHouse is off for all of these shards. */
    public Optional<Copy> find(Collection<Integer> shards) {
        List<Copy> rows = new ArrayList<>();
        byServer(shards)
                .forEach((server, some) -> rows.addAll(server.jdbc()
                        .query(
                                "SELECT since, checkpoint, complete, counted_until, removed_until FROM click_copy WHERE "
                                        + isOneOf(some),
                                (row, n) -> new Copy(
                                        row.getLong(1),
                                        row.getLong(2),
                                        row.getBoolean(3),
                                        row.getLong(4),
                                        row.getLong(5)))));
        return rows.stream()
                .reduce(Copy::and)
                .map(copy -> rows.size() == shards.size()
                        ? copy
                        : new Copy(copy.since(), copy.checkpoint(), false, 0, copy.removedUntil()));
    }

    /** Under the locks of counting, so each visit is either in the log by now or will be in the feed. Safe to repeat. */
    public void switchOn(Server server, long since, long removedUntil) {
        server.transaction(jdbc -> {
            List<Object[]> rows = new ArrayList<>();
            ClickProgressStore.lock(jdbc, server.shards())
                    .forEach((shard, marks) ->
                            rows.add(new Object[] {shard, since, Math.max(removedUntil, marks.removedUntil())}));
            return jdbc.batchUpdate("INSERT IGNORE INTO click_copy (shard, since, removed_until) VALUES (?,?,?)", rows);
        });
    }

    public void switchOff() {
        servers.all().forEach(Server::requireUp);
        for (Server server : servers.all()) {
            long lastId = ClickFeedStore.lastId(server);
            server.transaction(jdbc -> {
                if (!server.shards().isEmpty()) {
                    ClickProgressStore.lock(jdbc, server.shards());
                }
                return jdbc.update("DELETE FROM click_copy");
            });
            int deleted;
            do {
                deleted = server.jdbc().update("DELETE FROM click_feed WHERE id <= ? LIMIT 200", lastId);
            } while (deleted > 0);
        }
    }

    /** For each shard whose first copy has not reached the end, the last id that it has. */
    public Map<Integer, byte[]> unfinished(Server server) {
        Map<Integer, byte[]> positions = new TreeMap<>();
        server.jdbc()
                .query(
                        "SELECT shard, after_id FROM click_copy WHERE after_id IS NOT NULL AND "
                                + isOneOf(server.shards()),
                        row -> {
                            positions.put(row.getInt(1), row.getBytes(2));
                        });
        return positions;
    }

    /** @param afterId null at the end */
    public void advance(int shard, byte @Nullable [] afterId) {
        servers.of(shard).jdbc().update("UPDATE click_copy SET after_id = ? WHERE shard = ?", afterId, shard);
    }

    /** Has the whole click log copied again. Reports go back to MySQL meanwhile. */
    public void restart(long removedUntil) {
        markRemoved(removedUntil);
        update(Shards.all(), "after_id = '', complete = FALSE, checkpoint = 0");
    }

    public void markCheckpoint(Server server, long time) {
        update(server.shards(), "checkpoint = " + time);
    }

    public void markComplete() {
        update(Shards.all(), "complete = TRUE");
    }

    public void markCounted(Server server, Map<Integer, Long> countedUntil) {
        StringBuilder times = new StringBuilder("CASE shard");
        server.shards()
                .forEach(shard -> times.append(" WHEN " + shard + " THEN " + countedUntil.getOrDefault(shard, 0L)));
        update(server.shards(), "counted_until = GREATEST(counted_until, " + times + " END)");
    }

    public void markRemoved(long until) {
        update(Shards.all(), "removed_until = GREATEST(removed_until, " + until + ")");
    }

    /**
     * Stops retention in these shards for a while. Call it before reading visits from ClickHouse to put them back: any that
     * MySQL then lacks had left before, when ClickHouse already had its last version.
     */
    public void hold(Collection<Integer> shards) {
        update(shards, "keep_until = GREATEST(keep_until, " + (clock.millis() + HOLD.toMillis()) + ")");
    }

    /** For a transaction that holds the shard's lock: the time from which on its visits must stay in MySQL. */
    long keptFrom(JdbcTemplate jdbc, int shard) {
        List<Boolean> free = jdbc.query(
                "SELECT complete AND keep_until < ? FROM click_copy WHERE shard = ? FOR UPDATE",
                (row, n) -> row.getBoolean(1),
                clock.millis(),
                shard);
        if (free.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return free.get(0) ? ClickFeedStore.firstTime(jdbc) : 0;
    }

    private void update(Collection<Integer> shards, String change) {
        byServer(shards)
                .forEach((server, some) ->
                        server.jdbc().update("UPDATE click_copy SET " + change + " WHERE " + isOneOf(some)));
    }

    private Map<Server, List<Integer>> byServer(Collection<Integer> shards) {
        return shards.stream().collect(groupingBy(servers::of));
    }

    private static String isOneOf(List<Integer> shards) {
        return shards.stream().map(Object::toString).collect(joining(",", "shard IN (", ")"));
    }
}
