package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Moves a link's details between its row and history, which may be on another server.
 *
 * <p>No step needs a transaction across the two. History is written before the row is shrunk and is left in place when
 * the link moves back, so a reader who sees a stub always finds its history. Each change to the row holds only if the
 * link's version is still the one that was read, so an edit always wins. A crash between steps leaves the row due, and
 * the steps are run again.
 */
@Component
public final class ArchiveStore {
    private static final List<String> DETAILS = List.of("url", "title", "external_id", "tags", "extras");
    private static final String COLUMNS = String.join(", ", DETAILS);
    private static final String SHRINK =
            DETAILS.stream().map(column -> column + " = NULL").collect(Collectors.joining(", "));
    private static final String BY_KEY = " WHERE domain_id = ? AND code = ?";

    private final Servers servers;
    private final LifecycleSettings settings;
    private final Clock clock;

    ArchiveStore(Servers servers, LifecycleSettings settings, Clock clock) {
        this.servers = servers;
        this.settings = settings;
        this.clock = clock;
    }

    /** The links of a shard that the lifecycle job should look at by now. */
    public List<LinkKey> due(int shard, Instant now, int limit) {
        return servers.of(shard)
                .jdbc()
                .query(
                        "SELECT domain_id, code FROM " + ShardTable.LINK.of(shard)
                                + " WHERE review_at <= ? ORDER BY review_at LIMIT ?",
                        (row, n) -> Sql.key(row),
                        now.toEpochMilli(),
                        limit);
    }

    /** Brings an idle link back, now that it has a visitor. Any other link is left as it is. */
    public void unarchiveIfActive(Link link) {
        if (link.tier() != Link.Tier.ARCHIVED || link.status(clock.instant()) != LinkStatus.ACTIVE) {
            return;
        }
        for (Map<String, @Nullable Object> details : history(link)
                .queryForList(
                        "SELECT " + COLUMNS + " FROM " + ShardTable.LINK_HISTORY.of(link.key()) + BY_KEY, key(link))) {
            List<@Nullable Object> values = new ArrayList<>(details.values());
            values.add(settings.nextReview(link, clock.instant()).toEpochMilli());
            update(
                    link,
                    String.join(" = ?, ", DETAILS) + " = ?, tier = 0, review_at = ?",
                    "tier = 1",
                    values.toArray());
        }
    }

    public void archive(Link link) {
        int shard = link.key().shard();
        for (Map<String, @Nullable Object> row : servers.of(shard)
                .jdbc()
                .queryForList(
                        "SELECT domain_id, code, " + COLUMNS + ", version FROM " + ShardTable.LINK.of(shard) + BY_KEY
                                + " AND tier = 0 AND version = " + link.version(),
                        key(link))) {
            // An instance that was paused past its lock must not put an older version over a newer.
            String newer = DETAILS.stream()
                    .map(column -> "%1$s = IF(VALUES(version) > version, VALUES(%1$s), %1$s)".formatted(column))
                    .collect(Collectors.joining(", "));
            history(link)
                    .update(
                            "INSERT INTO " + ShardTable.LINK_HISTORY.of(shard) + " (domain_id, code, " + COLUMNS
                                    + ", version) VALUES "
                                    + Sql.rowPlaceholders(1, row.size()) + " ON DUPLICATE KEY UPDATE " + newer
                                    + ", version = GREATEST(version, VALUES(version))",
                            row.values().toArray());
            update(link, SHRINK + ", tier = 1, review_at = ?", "tier = 0", Sql.millis(settings.forgetAt(link)));
        }
    }

    /** Erases what the link said and who changed it. Its statistics stay, and so does its claim to the code. */
    public void erase(Link link) {
        int shard = link.key().shard();
        Set<IndexTerm> terms = IndexTerm.unlessDeleted(link);
        terms.add(IndexTerm.DELETED);
        boolean erased = servers.of(shard).transaction(jdbc -> {
            boolean unchanged = update(link, SHRINK + ", tier = 2, url_digest = 0, made_from = NULL", "TRUE");
            if (unchanged) {
                new IndexRows().remove(link, terms).write(jdbc, shard);
            }
            return unchanged;
        });
        if (erased) {
            history(link).update("DELETE FROM " + ShardTable.LINK_HISTORY.of(shard) + BY_KEY, key(link));
            servers.of(shard).jdbc().update("DELETE FROM " + ShardTable.LINK_CHANGE.of(shard) + BY_KEY, key(link));
            reviewAt(link, null);
        }
    }

    public void reviewAt(Link link, @Nullable Instant time) {
        update(link, "review_at = ?", "TRUE", Sql.millis(time));
    }

    private boolean update(Link link, String assignments, String condition, @Nullable Object... values) {
        List<@Nullable Object> args = new ArrayList<>(Arrays.asList(values));
        Collections.addAll(args, key(link));
        args.add(link.version());
        int shard = link.key().shard();
        String sql = "UPDATE " + ShardTable.LINK.of(shard) + " SET " + assignments + BY_KEY + " AND version = ? AND "
                + condition;
        return servers.of(shard).jdbc().update(sql, args.toArray()) == 1;
    }

    private JdbcTemplate history(Link link) {
        return servers.historyOf(link.key().shard()).jdbc();
    }

    private static Object[] key(Link link) {
        return new Object[] {link.key().domainId(), link.key().code().value()};
    }
}
