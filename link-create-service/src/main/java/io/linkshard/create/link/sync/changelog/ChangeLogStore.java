package io.linkshard.create.link.sync.changelog;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Writes, reads and prunes the change log.
 *
 * <p>Positions come from a counter row that a writer locks last and holds until it commits. So a shard's log has no
 * gaps and is in commit order, and a reader who has seen position N has seen everything before it. Auto-increment ids
 * would commit out of order.
 */
@Component
public final class ChangeLogStore {
    private final Servers servers;
    private final Clock clock;

    ChangeLogStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    /**
     * Must be the last step of the transaction that made the writes, which are all on one server. It must have
     * written their rows of {@code link_index_N} too.
     *
     * @param versions each written link's new version
     */
    public List<Change> append(JdbcTemplate transaction, Map<LinkKey, Long> versions) {
        if (versions.isEmpty()) {
            return List.of();
        }
        Map<Integer, List<LinkKey>> byShard = versions.keySet().stream()
                .collect(Collectors.groupingBy(LinkKey::shard, TreeMap::new, Collectors.toList()));
        Map<Integer, Long> heads =
                advance(transaction, byShard, versions.values().stream().anyMatch(v -> v > 1));
        List<Change> changes = new ArrayList<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        long now = clock.millis();
        byShard.forEach((shard, keys) -> {
            long position = requireNonNull(heads.get(shard)) - keys.size();
            for (LinkKey key : keys) {
                Change change = new Change(++position, key, requireNonNull(versions.get(key)));
                changes.add(change);
                rows.add(new Object[] {
                    shard, position, key.domainId(), key.code().value(), change.version(), now
                });
            }
        });
        new BulkInsert(transaction).insert("change_log", "shard, pos, domain_id, code, version, logged_at", rows);
        return changes;
    }

    /** The changes after one position, in order. */
    public List<Change> read(int shard, long after, int limit) {
        return select(shard, "SELECT * FROM change_log WHERE shard = ? AND pos > ? ORDER BY pos LIMIT ?", after, limit);
    }

    /** The position of the shard's newest change, as of now. */
    public long head(int shard) {
        return counter(shard, "head");
    }

    /** The position up to which the shard's log has been removed, as of now. */
    long pruned(int shard) {
        return counter(shard, "pruned");
    }

    private long counter(int shard, String column) {
        String sql = "SELECT " + column + " FROM shard_counter WHERE shard = ?";
        return requireNonNull(servers.of(shard).jdbc().queryForObject(sql, Long.class, shard));
    }

    List<Change> edits(int shard, long after, long until) {
        return select(
                shard,
                "SELECT * FROM change_log WHERE shard = ? AND pos > ? AND pos <= ? AND version > 1 ORDER BY pos",
                after,
                until);
    }

    /**
     * Removes up to {@code limit} of the oldest changes that were logged before the cutoff. The mark moves before the
     * rows go, so a reader who misses rows always finds the mark past its position.
     *
     * @return whether there may be more to remove
     */
    boolean prune(int shard, long cutoff, int limit) {
        JdbcTemplate jdbc = servers.of(shard).jdbc();
        Long last = jdbc.queryForObject(
                "SELECT MAX(pos) FROM (SELECT pos, logged_at FROM change_log WHERE shard = ? ORDER BY pos LIMIT ?) oldest WHERE logged_at < ?",
                Long.class,
                shard,
                limit,
                cutoff);
        if (last == null) {
            return false;
        }
        jdbc.update("UPDATE shard_counter SET pruned = GREATEST(pruned, ?) WHERE shard = ?", last, shard);
        return jdbc.update("DELETE FROM change_log WHERE shard = ? AND pos <= ?", shard, last) == limit;
    }

    private List<Change> select(int shard, String sql, long first, long second) {
        return servers.of(shard)
                .jdbc()
                .query(
                        sql,
                        (row, n) -> new Change(row.getLong("pos"), Sql.key(row), row.getLong("version")),
                        shard,
                        first,
                        second);
    }

    /** One statement locks the counters in key order, so writers to several shards cannot deadlock on them. */
    private static Map<Integer, Long> advance(
            JdbcTemplate transaction, Map<Integer, List<LinkKey>> byShard, boolean edits) {
        List<Object> args = new ArrayList<>();
        byShard.forEach((shard, keys) -> Collections.addAll(args, shard, keys.size()));
        args.addAll(List.copyOf(args));
        args.addAll(byShard.keySet());
        String count = "CASE shard" + " WHEN ? THEN ?".repeat(byShard.size()) + " END";
        String where = " WHERE shard IN (" + Sql.placeholders(byShard.size()) + ")";
        // MySQL assigns from left to right, so last_edit gets the new head.
        transaction.update(
                "UPDATE shard_counter SET head = head + " + count + ", indexed = indexed + " + count
                        + (edits ? ", last_edit = head" : "") + where,
                args.toArray());
        Map<Integer, Long> heads = new HashMap<>();
        transaction.query(
                "SELECT shard, head FROM shard_counter" + where,
                row -> {
                    heads.put(row.getInt(1), row.getLong(2));
                },
                byShard.keySet().toArray());
        return heads;
    }
}
