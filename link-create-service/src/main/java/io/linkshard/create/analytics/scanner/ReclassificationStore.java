package io.linkshard.create.analytics.scanner;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code reclassification}. */
@Component
final class ReclassificationStore {
    private final Servers servers;
    private final Clock clock;

    /**
     * @param shard the one after the last stands for the visits that only ClickHouse has
     * @param afterId null at the start of a shard
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Position(int shard, byte @Nullable [] afterId) {
        boolean isInMySql() {
            return shard < Shards.COUNT;
        }

        boolean isEnd() {
            return shard > Shards.COUNT;
        }
    }

    record Running(long workspaceId, Reclassification job, Position position) {}

    ReclassificationStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    /** Returns the new id. */
    long insert(long workspaceId, Cidr network, Instant from, Instant to, String kind, @Nullable String reason) {
        return servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO reclassification (workspace_id, network, from_time, to_time, kind, reason, created_at)"
                            + " VALUES (?,?,?,?,?,?,?)",
                    workspaceId,
                    network.toString(),
                    from.toEpochMilli(),
                    to.toEpochMilli(),
                    kind,
                    reason,
                    clock.millis());
            return requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        });
    }

    Optional<Reclassification> find(long workspaceId, long id) {
        return jdbc()
                .query(
                        "SELECT * FROM reclassification WHERE workspace_id = ? AND id = ?",
                        (row, n) -> read(row),
                        workspaceId,
                        id)
                .stream()
                .findAny();
    }

    /** Newest first. */
    List<Reclassification> before(long workspaceId, long id, int limit) {
        return jdbc().query(
                        "SELECT * FROM reclassification WHERE workspace_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        (row, n) -> read(row),
                        workspaceId,
                        id,
                        limit);
    }

    long countRunning(long workspaceId) {
        return requireNonNull(jdbc().queryForObject(
                        "SELECT COUNT(*) FROM reclassification WHERE finished_at IS NULL AND workspace_id = ?",
                        Long.class,
                        workspaceId));
    }

    /** Each workspace's oldest, so that its reclassifications take effect in the order they were asked for. */
    List<Running> due() {
        return jdbc().query(
                        "SELECT * FROM reclassification JOIN (SELECT MIN(id) AS id FROM reclassification"
                                + " WHERE finished_at IS NULL GROUP BY workspace_id) oldest USING (id)",
                        (row, n) -> new Running(
                                row.getLong("workspace_id"),
                                read(row),
                                new Position(row.getInt("next_shard"), row.getBytes("after_id"))));
    }

    void advance(long id, Position next, int changed) {
        jdbc().update(
                        "UPDATE reclassification SET next_shard = ?, after_id = ?, changed = changed + ?, finished_at = ?"
                                + " WHERE id = ? AND finished_at IS NULL",
                        next.shard(),
                        next.afterId(),
                        changed,
                        next.isEnd() ? clock.millis() : null,
                        id);
    }

    void deleteFinishedBefore(Instant time) {
        jdbc().update("DELETE FROM reclassification WHERE finished_at < ? LIMIT 1000", time.toEpochMilli());
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }

    private static Reclassification read(ResultSet row) throws SQLException {
        Instant finishedAt = Sql.instant(Sql.longOrNull(row, "finished_at"));
        return new Reclassification(
                row.getLong("id"),
                row.getString("network"),
                Instant.ofEpochMilli(row.getLong("from_time")),
                Instant.ofEpochMilli(row.getLong("to_time")),
                row.getString("kind"),
                row.getString("reason"),
                finishedAt == null ? "running" : "done",
                row.getLong("changed"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                finishedAt);
    }
}
