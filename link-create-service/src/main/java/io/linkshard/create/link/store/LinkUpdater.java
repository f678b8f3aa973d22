package io.linkshard.create.link.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Transactions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes edits, each only over the version that it was worked out from, with its record and its place in the log. */
@Component
public final class LinkUpdater {
    private final LinkMapper mapper;
    private final Transactions transactions;
    private final Servers servers;
    private final ChangeLogStore log;
    private final LifecycleSettings lifecycle;

    public record Edit(Link before, Link after, Origin by) {
        String revision() {
            return Json.MAPPER.writeValueAsString(Revision.between(before, after, by));
        }
    }

    public LinkUpdater(
            LinkMapper mapper,
            Transactions transactions,
            Servers servers,
            ChangeLogStore log,
            LifecycleSettings lifecycle) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.servers = servers;
        this.log = log;
        this.lifecycle = lifecycle;
    }

    /**
     * In one transaction.
     *
     * @param edits of one shard, in the order of their keys
     * @param bulkEditId the bulk edit that makes them, which can then be undone
     * @return a change for each edit that no other had overtaken
     */
    public List<Change> update(int shard, List<Edit> edits, @Nullable Long bulkEditId) {
        return edits.size() == 1 && bulkEditId == null
                ? transactions.onShard(shard, jdbc -> updateOne(jdbc, edits.get(0)))
                : servers.of(shard).transaction(jdbc -> updateMany(jdbc, shard, edits, bulkEditId));
    }

    private List<Change> updateOne(JdbcTemplate transaction, Edit edit) {
        Link after = edit.after();
        LinkKey key = after.key();
        var unchanged =
                LinkReader.where(key).eq("version", edit.before().version()).lt("tier", LinkRow.FORGOTTEN);
        if (mapper.update(LinkRow.of(after, lifecycle), unchanged) == 0) {
            return List.of();
        }
        mapper.insertChange(
                key.domainId(),
                key.code().value(),
                after.version(),
                after.updatedAt().toEpochMilli(),
                edit.revision());
        new IndexRows().edited(edit.before(), after).write(transaction, key.shard());
        return log.append(transaction, Map.of(key, after.version()));
    }

    private List<Change> updateMany(JdbcTemplate transaction, int shard, List<Edit> edits, @Nullable Long bulkEditId) {
        Map<LinkKey, Long> versions = new HashMap<>();
        for (int from = 0; from < edits.size(); from += LinkColumns.ROWS_A_STATEMENT) {
            List<Edit> some = edits.subList(from, Math.min(edits.size(), from + LinkColumns.ROWS_A_STATEMENT));
            List<Edit> current = lockUnchanged(transaction, shard, some);
            if (!current.isEmpty()) {
                overwrite(transaction, shard, current);
                current.forEach(
                        edit -> versions.put(edit.after().key(), edit.after().version()));
            }
        }
        if (bulkEditId != null && !versions.isEmpty()) {
            UndoStore.insert(transaction, shard, bulkEditId, versions);
        }
        return log.append(transaction, versions);
    }

    private static List<Edit> lockUnchanged(JdbcTemplate transaction, int shard, List<Edit> edits) {
        Map<LinkKey, Long> stored = new HashMap<>();
        transaction.query(
                "SELECT domain_id, code, version FROM " + ShardTable.LINK.of(shard)
                        + " FORCE INDEX (PRIMARY) WHERE tier < 2 AND ("
                        + String.join(" OR ", Collections.nCopies(edits.size(), "(domain_id = ? AND code = ?)"))
                        + ") FOR UPDATE",
                row -> {
                    stored.put(Sql.key(row), row.getLong("version"));
                },
                edits.stream()
                        .map(edit -> edit.before().key())
                        .flatMap(key ->
                                Stream.<Object>of(key.domainId(), key.code().value()))
                        .toArray());
        return edits.stream()
                .filter(edit -> stored.getOrDefault(edit.before().key(), 0L)
                        == edit.before().version())
                .toList();
    }

    /** The rows exist and are locked. An upsert is only MySQL's way to give many rows values of their own. */
    private void overwrite(JdbcTemplate transaction, int shard, List<Edit> edits) {
        List<@Nullable Object> rows = new ArrayList<>();
        List<Object> records = new ArrayList<>();
        IndexRows index = new IndexRows();
        for (Edit edit : edits) {
            index.edited(edit.before(), edit.after());
            Link after = edit.after();
            LinkColumns.addValues(LinkRow.of(after, lifecycle), rows);
            Collections.addAll(
                    records,
                    after.key().domainId(),
                    after.key().code().value(),
                    after.version(),
                    after.updatedAt().toEpochMilli(),
                    edit.revision());
        }
        transaction.update(LinkColumns.insert(shard, edits.size()) + LinkColumns.OR_UPDATE, rows.toArray());
        transaction.update(
                "INSERT INTO " + ShardTable.LINK_CHANGE.of(shard)
                        + " (domain_id, code, version, changed_at, detail) VALUES "
                        + Sql.rowPlaceholders(edits.size(), 5),
                records.toArray());
        index.write(transaction, shard);
    }
}
