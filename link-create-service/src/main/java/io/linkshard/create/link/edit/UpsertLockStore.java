package io.linkshard.create.link.edit;

import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * The table {@code upsert_lock}. A lock is a row and not a transaction, so its holder keeps no connection from others
 * while it makes the link on another server. One that a crash leaves behind runs out.
 */
@Component
final class UpsertLockStore {
    /** Longer than a create can take before its statements time out. */
    private static final Duration LEASE = Duration.ofMinutes(1);

    private final Servers servers;
    private final Clock clock;

    UpsertLockStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    boolean tryLock(long workspaceId, String externalId, long holder) {
        long now = clock.millis();
        return servers.main().transaction(jdbc -> {
            jdbc.update("""
                    INSERT INTO upsert_lock (workspace_id, external_id, holder, expires_at) VALUES (?, ?, ?, ?) ON DUPLICATE KEY UPDATE
                    holder = IF(expires_at < ?, VALUES(holder), holder), expires_at = IF(expires_at < ?, VALUES(expires_at), expires_at)""", workspaceId, externalId, holder, now + LEASE.toMillis(), now, now);
            return jdbc.queryForList(
                            "SELECT holder FROM upsert_lock WHERE workspace_id = ? AND external_id = ?",
                            Long.class,
                            workspaceId,
                            externalId)
                    .contains(holder);
        });
    }

    void unlock(long workspaceId, String externalId, long holder) {
        servers.main()
                .transaction(jdbc -> jdbc.update(
                        "DELETE FROM upsert_lock WHERE workspace_id = ? AND external_id = ? AND holder = ?",
                        workspaceId,
                        externalId,
                        holder));
    }

    /** Those that a crash left behind. */
    void deleteExpired(long workspaceId) {
        servers.main()
                .jdbc()
                .update(
                        "DELETE FROM upsert_lock WHERE workspace_id = ? AND expires_at < ?",
                        workspaceId,
                        clock.millis());
    }
}
