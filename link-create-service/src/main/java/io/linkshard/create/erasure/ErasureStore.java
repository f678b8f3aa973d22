package io.linkshard.create.erasure;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The tables {@code erasure} and {@code erasure_link}. */
@Component
final class ErasureStore {
    private final Servers servers;
    private final Clock clock;

    /** An erasure that has not finished. */
    record Task(
            long id,
            long workspaceId,
            ErasedId person,
            long userId,
            boolean linksFound,
            @Nullable Instant linksErasedAt,
            Instant createdAt) {}

    ErasureStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    long insert(long workspaceId, String externalId, long userId) {
        return servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO erasure (workspace_id, external_id, user_id, created_at) VALUES (?, ?, ?, ?)",
                    workspaceId,
                    externalId,
                    userId,
                    clock.millis());
            return requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        });
    }

    /** Newest first. */
    List<ErasureView> upTo(long workspaceId, long id, int limit) {
        return jdbc().query(
                        "SELECT id, links, created_at, finished_at FROM erasure WHERE workspace_id = ? AND id <= ? ORDER BY id DESC LIMIT ?",
                        (row, n) -> {
                            Instant finishedAt = Sql.instant(Sql.longOrNull(row, "finished_at"));
                            return new ErasureView(
                                    row.getLong("id"),
                                    finishedAt == null ? "running" : "done",
                                    row.getLong("links"),
                                    Instant.ofEpochMilli(row.getLong("created_at")),
                                    finishedAt);
                        },
                        workspaceId,
                        id,
                        limit);
    }

    /** Oldest first. */
    List<Task> unfinished() {
        return jdbc().query(
                        "SELECT * FROM erasure WHERE finished_at IS NULL ORDER BY id",
                        (row, n) -> new Task(
                                row.getLong("id"),
                                row.getLong("workspace_id"),
                                new ErasedId(row.getString("external_id")),
                                row.getLong("user_id"),
                                Sql.longOrNull(row, "links") != null,
                                Sql.instant(Sql.longOrNull(row, "links_erased_at")),
                                Instant.ofEpochMilli(row.getLong("created_at"))));
    }

    void addLinks(long id, List<LinkKey> links) {
        if (!links.isEmpty()) {
            jdbc().batchUpdate(
                            "INSERT IGNORE INTO erasure_link VALUES (?, ?, ?)",
                            links.stream()
                                    .map(key -> new Object[] {
                                        id, key.domainId(), key.code().value()
                                    })
                                    .toList());
        }
    }

    List<LinkKey> links(long id) {
        return jdbc().query(
                        "SELECT domain_id, code FROM erasure_link WHERE erasure_id = ?", (row, n) -> Sql.key(row), id);
    }

    void markLinksFound(long id) {
        jdbc().update(
                        "UPDATE erasure SET links = (SELECT COUNT(*) FROM erasure_link WHERE erasure_id = ?) WHERE id = ?",
                        id,
                        id);
    }

    void markLinksErased(long id) {
        jdbc().update("UPDATE erasure SET links_erased_at = ? WHERE id = ?", clock.millis(), id);
    }

    /** Forgets whose erasure it was. */
    void finish(long id) {
        servers.main().transaction(jdbc -> {
            jdbc.update("DELETE FROM erasure_link WHERE erasure_id = ?", id);
            return jdbc.update(
                    "UPDATE erasure SET external_id = NULL, finished_at = ? WHERE id = ?", clock.millis(), id);
        });
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
