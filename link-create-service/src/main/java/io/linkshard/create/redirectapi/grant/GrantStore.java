package io.linkshard.create.redirectapi.grant;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Spends a limited link's clicks. One conditional update of the link's row decides, so no number of nodes and no state
 * of any cache can spend more than there are. The visit's id is stored in the same transaction, which makes a retry
 * free. Spending the last click raises the link's version, so caches learn that the link is used up and the crowd that
 * comes too late stays off MySQL.
 */
@Component
final class GrantStore {
    /** Far longer than a node goes on asking. */
    private static final Duration VISIT_ID_RETENTION = Duration.ofMinutes(10);

    private final Servers servers;
    private final ChangeLogStore log;
    private final Clock clock;

    GrantStore(Servers servers, ChangeLogStore log, Clock clock) {
        this.servers = servers;
        this.log = log;
        this.clock = clock;
    }

    /** Returns false, having spent nothing, if the link is no longer as given or has no click left. */
    boolean spend(Link link, byte[] visit) {
        LinkKey key = link.key();
        String table = ShardTable.LINK.of(key);
        String code = key.code().value();
        return servers.of(key.shard()).transaction(jdbc -> {
            long forgetAt = clock.millis() + VISIT_ID_RETENTION.toMillis();
            if (jdbc.update("INSERT IGNORE INTO visit_grant (id, forget_at) VALUES (?, ?)", visit, forgetAt) == 0) {
                return true;
            }
            int spent = jdbc.update(
                    "UPDATE " + table + " SET version = version + (granted + 1 = max_clicks), granted = granted + 1"
                            + " WHERE domain_id = ? AND code = ? AND version = ? AND granted < max_clicks",
                    key.domainId(),
                    code,
                    link.version());
            if (spent == 0) {
                jdbc.update("DELETE FROM visit_grant WHERE id = ?", (Object) visit);
                return false;
            }
            long version = requireNonNull(jdbc.queryForObject(
                    "SELECT version FROM " + table + " WHERE domain_id = ? AND code = ?",
                    Long.class,
                    key.domainId(),
                    code));
            if (version != link.version()) {
                log.append(jdbc, Map.of(key, version));
            }
            return true;
        });
    }

    boolean spentOn(LinkKey key, byte[] visit) {
        return !servers.of(key.shard())
                .jdbc()
                .queryForList("SELECT forget_at FROM visit_grant WHERE id = ?", Long.class, (Object) visit)
                .isEmpty();
    }

    /** Returns how many visits' ids it deleted. */
    int deleteExpired(Server server, long now, int limit) {
        return server.jdbc().update("DELETE FROM visit_grant WHERE forget_at < ? LIMIT ?", now, limit);
    }
}
