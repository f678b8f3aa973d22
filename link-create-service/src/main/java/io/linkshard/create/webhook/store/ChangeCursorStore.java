package io.linkshard.create.webhook.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.StartupTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Reads the change log for webhooks, from each shard's position in {@code webhook_position}. */
@Component
public final class ChangeCursorStore implements StartupTask {
    /** How far the clocks of two instances that write one shard's log may differ. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private final Servers servers;

    /** One write to a link; version 1 is its creation. */
    public record Logged(long position, LinkKey key, long version, long time) {}

    ChangeCursorStore(Servers servers) {
        this.servers = servers;
    }

    @Override
    public void run() {
        for (Server server : servers.all()) {
            Set<Integer> missing = new TreeSet<>(server.shards());
            missing.removeAll(server.jdbc().query("SELECT shard FROM webhook_position", (row, n) -> row.getInt(1)));
            server.jdbc()
                    .batchUpdate(
                            "INSERT IGNORE INTO webhook_position (shard) VALUES (?)",
                            missing.stream().map(shard -> new Object[] {shard}).toList());
        }
    }

    /**
     * Hands over the next changes of the server's shards, and moves their positions if the handler returns. Shards that
     * another instance is reading are left to it.
     *
     * @param heads by shard, where to stop
     * @param since changes before this time are of no interest, and long runs of them are skipped unread
     * @return since when the changes that are left have waited; empty if none is
     */
    public OptionalLong follow(
            Server server, Map<Integer, Long> heads, long since, int limit, Consumer<List<Logged>> handler) {
        return server.transaction(jdbc -> {
            Map<Integer, Long> behind = lockBehind(jdbc, heads);
            List<Logged> changes = new ArrayList<>();
            List<Object[]> positions = new ArrayList<>();
            List<Long> waiting = new ArrayList<>();
            int perShard = Math.max(1, limit / Math.max(1, behind.size()));
            behind.forEach((shard, position) -> {
                long head = requireNonNull(heads.get(shard));
                List<Logged> next = read(jdbc, shard, position, head, perShard);
                if (next.size() == perShard && next.get(perShard - 1).time() < since - SKEW.toMillis()) {
                    next = read(jdbc, shard, lastBefore(jdbc, shard, since - SKEW.toMillis()), head, perShard);
                }
                changes.addAll(next);
                long reached =
                        next.size() < perShard ? head : next.get(perShard - 1).position();
                positions.add(new Object[] {shard, reached});
                if (reached < head) {
                    waiting.add(next.get(perShard - 1).time());
                }
            });
            if (!changes.isEmpty()) {
                handler.accept(changes);
            }
            if (!positions.isEmpty()) {
                jdbc.batchUpdate(
                        "INSERT INTO webhook_position (shard, pos) VALUES (?,?) ON DUPLICATE KEY UPDATE pos = VALUES(pos)",
                        positions);
            }
            return waiting.stream().mapToLong(Long::longValue).min();
        });
    }

    /** Each link's workspace, which is all that is read of a link whose workspace has no webhook. */
    public Map<LinkKey, Long> workspaces(Server server, Collection<LinkKey> links) {
        return ShardTable.LINK
                .selectByKeys(
                        server.jdbc(),
                        "domain_id, code, workspace_id",
                        links,
                        (row, n) -> Map.entry(Sql.key(row), row.getLong(3)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Map<Integer, Long> lockBehind(JdbcTemplate transaction, Map<Integer, Long> heads) {
        Map<Integer, Long> behind = new TreeMap<>();
        transaction.query("SELECT shard, pos FROM webhook_position FOR UPDATE SKIP LOCKED", row -> {
            if (row.getLong(2) < heads.getOrDefault(row.getInt(1), 0L)) {
                behind.put(row.getInt(1), row.getLong(2));
            }
        });
        return behind;
    }

    private static List<Logged> read(JdbcTemplate jdbc, int shard, long after, long until, int limit) {
        return jdbc.query(
                "SELECT * FROM change_log WHERE shard = ? AND pos > ? AND pos <= ? ORDER BY pos LIMIT ?",
                (row, n) ->
                        new Logged(row.getLong("pos"), Sql.key(row), row.getLong("version"), row.getLong("logged_at")),
                shard,
                after,
                until,
                limit);
    }

    private static long lastBefore(JdbcTemplate jdbc, int shard, long time) {
        return jdbc
                .query(
                        "SELECT pos FROM change_log WHERE shard = ? AND logged_at < ? ORDER BY pos DESC LIMIT 1",
                        (row, n) -> row.getLong(1),
                        shard,
                        time)
                .stream()
                .findAny()
                .orElse(0L);
    }
}
