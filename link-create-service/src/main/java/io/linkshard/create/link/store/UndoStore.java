package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The tables {@code link_undo_N}: which links each bulk edit changed, and the version that it gave them. */
@Component
public final class UndoStore {
    private static final int DELETE_BATCH = 5_000;

    private final Servers servers;

    /** @param bytes the size of the edit's {@link Revision} */
    public record Entry(LinkKey key, long version, long bytes) {}

    UndoStore(Servers servers) {
        this.servers = servers;
    }

    static void insert(JdbcTemplate transaction, int shard, long bulkEditId, Map<LinkKey, Long> versions) {
        List<Object> values = new ArrayList<>();
        new TreeMap<>(versions)
                .forEach((key, version) -> Collections.addAll(
                        values, bulkEditId, key.domainId(), key.code().value(), version));
        transaction.update(
                "REPLACE INTO " + ShardTable.LINK_UNDO.of(shard) + " (bulk_edit_id, domain_id, code, version) VALUES "
                        + Sql.rowPlaceholders(versions.size(), 4),
                values.toArray());
    }

    /** The next entries, in the order of shards and then of keys. Fewer than the limit means that there are no more. */
    public List<Entry> after(long bulkEditId, @Nullable LinkKey last, int limit) {
        List<Entry> entries = new ArrayList<>();
        for (int shard = last == null ? 0 : last.shard(); shard < Shards.COUNT && entries.size() < limit; shard++) {
            LinkKey from = last != null && shard == last.shard() ? last : null;
            int domain = from == null ? -1 : from.domainId();
            entries.addAll(servers.of(shard)
                    .jdbc()
                    .query(
                            "SELECT u.domain_id, u.code, u.version, (SELECT LENGTH(detail) FROM "
                                    + ShardTable.LINK_CHANGE.of(shard)
                                    + " c WHERE c.domain_id = u.domain_id AND c.code = u.code AND c.version = u.version) FROM "
                                    + ShardTable.LINK_UNDO.of(shard)
                                    + " u WHERE bulk_edit_id = ? AND (domain_id > ? OR (domain_id = ? AND code > ?)) ORDER BY domain_id, code LIMIT ?",
                            (row, n) -> new Entry(Sql.key(row), row.getLong(3), row.getLong(4)),
                            bulkEditId,
                            domain,
                            domain,
                            from == null ? "" : from.code().value(),
                            limit - entries.size()));
        }
        return entries;
    }

    public long count(long bulkEditId) {
        return Shards.all().stream()
                .mapToLong(shard -> requireNonNull(servers.of(shard)
                        .jdbc()
                        .queryForObject(
                                "SELECT COUNT(*) FROM " + ShardTable.LINK_UNDO.of(shard) + " WHERE bulk_edit_id = ?",
                                Long.class,
                                bulkEditId)))
                .sum();
    }

    public void delete(long bulkEditId) {
        for (int shard : Shards.all()) {
            String delete =
                    "DELETE FROM " + ShardTable.LINK_UNDO.of(shard) + " WHERE bulk_edit_id = ? LIMIT " + DELETE_BATCH;
            int deleted;
            do {
                deleted = servers.of(shard).jdbc().update(delete, bulkEditId);
            } while (deleted == DELETE_BATCH);
        }
    }
}
