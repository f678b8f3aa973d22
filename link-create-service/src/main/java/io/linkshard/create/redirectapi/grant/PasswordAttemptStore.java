package io.linkshard.create.redirectapi.grant;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The table {@code password_attempt}: how often each visitor has tried a link's password lately. */
@Component
final class PasswordAttemptStore {
    private static final String ROW = " WHERE domain_id = ? AND code = ? AND visitor = ?";

    private final Servers servers;

    /** @param resetsAt when the count starts again, in milliseconds */
    record Attempts(int count, long resetsAt) {}

    PasswordAttemptStore(Servers servers) {
        this.servers = servers;
    }

    /** Counts one more attempt. */
    Attempts add(LinkKey key, byte[] visitor, long now, Duration window) {
        String code = key.code().value();
        return servers.of(key.shard()).transaction(jdbc -> {
            jdbc.update("""
                    INSERT INTO password_attempt (domain_id, code, visitor, attempts, forget_at) VALUES (?, ?, ?, 1, ?)
                    ON DUPLICATE KEY UPDATE attempts = IF(forget_at <= ?, 1, attempts + 1),
                      forget_at = IF(forget_at <= ?, VALUES(forget_at), forget_at)""", key.domainId(), code, visitor, now + window.toMillis(), now, now);
            return jdbc.queryForObject(
                    "SELECT attempts, forget_at FROM password_attempt" + ROW,
                    (row, n) -> new Attempts(row.getInt(1), row.getLong(2)),
                    key.domainId(),
                    code,
                    visitor);
        });
    }

    void takeBack(LinkKey key, byte[] visitor) {
        servers.of(key.shard())
                .jdbc()
                .update(
                        "UPDATE password_attempt SET attempts = attempts - 1" + ROW + " AND attempts > 0",
                        key.domainId(),
                        key.code().value(),
                        visitor);
    }

    /** Returns how many rows it deleted. */
    int deleteExpired(Server server, long now, int limit) {
        return server.jdbc().update("DELETE FROM password_attempt WHERE forget_at < ? LIMIT ?", now, limit);
    }
}
