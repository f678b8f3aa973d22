package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.StartupTask;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The rows of {@code click_progress}, which are also the locks on each shard's clicks. */
@Component
public final class ClickProgressStore implements StartupTask {
    /** How long a healthy redirect node may take to hand a click to Kafka. */
    private static final long IN_FLIGHT_MILLIS = 1000;

    private final Servers servers;

    /**
     * @param newest the time of the latest click stored. A later one cannot be a repeat.
     * @param removedUntil the time of the latest click that retention has deleted
     */
    record Marks(long newest, long removedUntil) {}

    ClickProgressStore(Servers servers) {
        this.servers = servers;
    }

    @Override
    public void run() {
        for (Server server : servers.all()) {
            Set<Integer> missing = new TreeSet<>(server.shards());
            missing.removeAll(countedUntilByShard(server).keySet());
            server.jdbc()
                    .batchUpdate(
                            "INSERT IGNORE INTO click_progress (shard) VALUES (?)",
                            missing.stream().map(shard -> new Object[] {shard}).toList());
        }
    }

    /** Locks these shards until the transaction ends, in ascending order like every other writer. */
    static Map<Integer, Marks> lock(JdbcTemplate jdbc, Collection<Integer> shards) {
        Map<Integer, Marks> marks = new HashMap<>();
        jdbc.query(
                "SELECT shard, newest, removed_until FROM click_progress WHERE shard IN ("
                        + Sql.placeholders(shards.size()) + ") ORDER BY shard FOR UPDATE",
                row -> {
                    marks.put(row.getInt(1), new Marks(row.getLong(2), row.getLong(3)));
                },
                shards.toArray());
        if (marks.size() != shards.size()) {
            throw new IllegalStateException("click_progress lacks a row for one of the shards " + shards);
        }
        return marks;
    }

    /**
     * Records what has been counted.
     *
     * @param readUntil by shard, a time before which every record of its partition is stored
     * @param newest by shard, the time of the latest click among them
     */
    static void advance(JdbcTemplate jdbc, Map<Integer, Long> readUntil, Map<Integer, Long> newest) {
        Set<Integer> shards = new TreeSet<>(readUntil.keySet());
        shards.addAll(newest.keySet());
        jdbc.batchUpdate(
                """
                INSERT INTO click_progress (shard, counted_until, newest) VALUES (?,?,?) ON DUPLICATE KEY UPDATE
                counted_until = GREATEST(counted_until, VALUES(counted_until)), newest = GREATEST(newest, VALUES(newest))""",
                shards.stream()
                        .map(shard -> new Object[] {
                            shard, readUntil.getOrDefault(shard, 0L) - IN_FLIGHT_MILLIS, newest.getOrDefault(shard, 0L)
                        })
                        .toList());
    }

    /** Records that every click which reached these shards' partitions before this time is stored. */
    public void markCaughtUp(Server server, Collection<Integer> shards, long time) {
        Map<Integer, Long> readUntil = new HashMap<>();
        shards.forEach(shard -> readUntil.put(shard, time));
        advance(server.jdbc(), readUntil, Map.of());
    }

    static void markRemoved(JdbcTemplate jdbc, int shard, long until) {
        jdbc.update(
                "UPDATE click_progress SET removed_until = GREATEST(removed_until, ?) WHERE shard = ?", until, shard);
    }

    /** The time before which all of the scope's clicks are counted. Null until the consumer has run. */
    public @Nullable Instant countedUntil(TallyScope scope) {
        LinkKey link = scope.link();
        long time = link != null
                ? oldest(servers.of(link.shard()), " WHERE shard = " + link.shard())
                : servers.all().stream()
                        .filter(server -> !server.shards().isEmpty())
                        .mapToLong(server -> oldest(server, ""))
                        .min()
                        .orElseThrow();
        return time > 0 ? Instant.ofEpochMilli(time) : null;
    }

    /** The time of the latest visit that retention has removed from any of the scope's shards, or 0. */
    public long removedUntil(TallyScope scope) {
        LinkKey link = scope.link();
        String select = "SELECT MAX(removed_until) FROM click_progress"
                + (link == null ? "" : " WHERE shard = " + link.shard());
        return (link == null ? servers.all() : List.of(servers.of(link.shard())))
                .stream()
                        .mapToLong(server -> requireNonNullElse(server.jdbc().queryForObject(select, Long.class), 0L))
                        .max()
                        .orElse(0);
    }

    /** Whether all that these links' visitors did before this time has been counted. */
    public boolean isCounted(Collection<LinkKey> links, Instant time) {
        return servers.split(links, link -> link).entrySet().stream().allMatch(onServer -> {
            Map<Integer, Long> until = countedUntilByShard(onServer.getKey());
            return onServer.getValue().stream()
                    .allMatch(link -> until.getOrDefault(link.shard(), 0L) >= time.toEpochMilli());
        });
    }

    private static long oldest(Server server, String where) {
        return requireNonNullElse(
                server.jdbc().queryForObject("SELECT MIN(counted_until) FROM click_progress" + where, Long.class), 0L);
    }

    /** In milliseconds, or less than 1 for a shard that the consumer has not reached. */
    public Map<Integer, Long> countedUntilByShard(Server server) {
        Map<Integer, Long> times = new HashMap<>();
        server.jdbc().query("SELECT shard, counted_until FROM click_progress", row -> {
            times.put(row.getInt(1), row.getLong(2));
        });
        return times;
    }
}
