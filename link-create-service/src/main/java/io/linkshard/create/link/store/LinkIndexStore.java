package io.linkshard.create.link.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.link.Link;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Keeps {@code link_index_N} and the indexes of clicks up with what older instances wrote, and says whether they are. */
@Component
public final class LinkIndexStore {
    private final Servers servers;
    private final LinkReader reader;
    private final Set<Integer> withClickIndexes = ConcurrentHashMap.newKeySet();

    /**
     * A shard's rows of {@code shard_counter} and {@code link_index_progress}.
     *
     * @param goal null unless a pass is running
     * @param last null unless the pass has begun to walk the table
     */
    public record Progress(
            int shard,
            long head,
            long indexed,
            long checked,
            @Nullable Long goal,
            @Nullable LinkKey last) {}

    LinkIndexStore(Servers servers, LinkReader reader) {
        this.servers = servers;
        this.reader = reader;
    }

    /** How many changes the index lacks, as of now. It may be used only while that is none. */
    public long backlog() {
        return servers.all().stream()
                .mapToLong(server -> requireNonNull(server.jdbc()
                        .queryForObject("SELECT COALESCE(SUM(head - indexed), 0) FROM shard_counter", Long.class)))
                .sum();
    }

    public Progress progress(int shard) {
        return requireNonNull(jdbc(shard)
                .queryForObject(
                        "SELECT head, indexed, checked, goal, domain_id, code FROM shard_counter LEFT JOIN link_index_progress USING (shard) WHERE shard = ?",
                        (row, n) -> new Progress(
                                shard,
                                row.getLong("head"),
                                row.getLong("indexed"),
                                row.getLong("checked"),
                                Sql.longOrNull(row, "goal"),
                                row.getBytes("code") == null ? null : Sql.key(row)),
                        shard));
    }

    /** Starts a pass if changes are missing, and otherwise notes that the log so far needs none. */
    public void plan(Progress from) {
        jdbc(from.shard()).update("INSERT IGNORE INTO link_index_progress (shard) VALUES (?)", from.shard());
        boolean complete = from.head() == from.indexed();
        jdbc(from.shard())
                .update(
                        "UPDATE link_index_progress SET checked = ?, goal = ?, missing = ? WHERE shard = ? AND goal IS NULL AND checked = ?",
                        complete ? from.head() : from.checked(),
                        complete ? null : from.head(),
                        from.head() - from.indexed(),
                        from.shard(),
                        from.checked());
    }

    public void advanceInLog(Progress pass, long position) {
        jdbc(pass.shard())
                .update(
                        "UPDATE link_index_progress SET checked = ? WHERE shard = ? AND goal = ?",
                        position,
                        pass.shard(),
                        pass.goal());
    }

    public void advanceInTable(Progress pass, LinkKey last) {
        jdbc(pass.shard())
                .update(
                        "UPDATE link_index_progress SET domain_id = ?, code = ? WHERE shard = ? AND goal = ?",
                        last.domainId(),
                        last.code().value(),
                        pass.shard(),
                        pass.goal());
    }

    public void finish(Progress pass) {
        servers.of(pass.shard())
                .transaction(jdbc -> jdbc.update(
                                        "UPDATE link_index_progress SET checked = goal, goal = NULL, domain_id = NULL, code = NULL WHERE shard = ? AND goal = ?",
                                        pass.shard(),
                                        pass.goal())
                                == 0
                        ? 0
                        : jdbc.update(
                                "UPDATE shard_counter SET indexed = indexed + (SELECT missing FROM link_index_progress WHERE shard = ?) WHERE shard = ?",
                                pass.shard(),
                                pass.shard()));
    }

    /** Makes the index right for these links of one shard, whatever it held of them. */
    public void reindex(int shard, List<LinkKey> keys) {
        for (List<LinkKey> batch : reader.batches(keys)) {
            // A link that was edited after it was read is read again.
            for (List<LinkKey> left = batch; !left.isEmpty(); ) {
                Map<LinkKey, Link> links = reader.findAll(left);
                left = links.isEmpty()
                        ? List.of()
                        : servers.of(shard).transaction(jdbc -> writeUnchanged(jdbc, shard, links));
            }
        }
    }

    /** Returns the links that have changed. */
    private static List<LinkKey> writeUnchanged(JdbcTemplate transaction, int shard, Map<LinkKey, Link> links) {
        Object[] arguments = links.keySet().stream()
                .flatMap(key -> Stream.<Object>of(key.domainId(), key.code().value()))
                .toArray();
        String byKeys = " FORCE INDEX (PRIMARY) WHERE "
                + String.join(" OR ", Collections.nCopies(links.size(), "(domain_id = ? AND code = ?)"));
        Map<LinkKey, Set<IndexTerm>> outdated = new HashMap<>();
        List<LinkKey> changed = new ArrayList<>();
        transaction.query(
                "SELECT domain_id, code, version, tier FROM " + ShardTable.LINK.of(shard) + byKeys + " FOR UPDATE",
                row -> {
                    Link link = requireNonNull(links.get(Sql.key(row)));
                    if (link.version() != row.getLong("version")
                            || (row.getInt("tier") == LinkRow.FORGOTTEN && link.tier() != Link.Tier.FORGOTTEN)) {
                        changed.add(link.key());
                    } else {
                        outdated.put(
                                link.key(),
                                link.version() == 1 ? new HashSet<>() : new HashSet<>(IndexTerm.unlessDeleted(link)));
                    }
                },
                arguments);
        // The index can hold only terms that the link has had, and its edits name those.
        transaction.query(
                "SELECT domain_id, code, JSON_EXTRACT(detail, '$.fields.groupId.from'), JSON_EXTRACT(detail, '$.fields.tags.from'), JSON_EXTRACT(detail, '$.fields.externalId.from') FROM "
                        + ShardTable.LINK_CHANGE.of(shard) + byKeys,
                row -> {
                    Set<IndexTerm> terms = outdated.get(Sql.key(row));
                    if (terms != null) {
                        terms.add(IndexTerm.DELETED);
                        values(row.getString(3)).forEach(id -> terms.add(IndexTerm.group(id.asLong())));
                        values(row.getString(4))
                                .flatMap(JsonNode::valueStream)
                                .forEach(tag -> terms.add(IndexTerm.tag(tag.asString())));
                        values(row.getString(5)).forEach(id -> terms.add(IndexTerm.externalId(id.asString())));
                    }
                },
                arguments);
        IndexRows rows = new IndexRows();
        outdated.forEach((key, terms) -> {
            Link link = requireNonNull(links.get(key));
            terms.removeAll(IndexTerm.of(link));
            rows.remove(link, terms).created(List.of(link));
        });
        rows.write(transaction, shard);
        return changed;
    }

    private static Stream<JsonNode> values(@Nullable String json) {
        return Stream.ofNullable(json).map(Json.MAPPER::readTree).filter(value -> !value.isNull());
    }

    /** Builds the shard's indexes by clicks and by last click, unless it has them. From then on MySQL keeps them. */
    public void ensureClickIndexes(int shard) {
        String table = ShardTable.LINK_COUNT.of(shard);
        if (!withClickIndexes.contains(shard)
                && jdbc(shard)
                        .queryForList("SHOW INDEX FROM " + table + " WHERE Key_name = 'by_clicks'")
                        .isEmpty()) {
            servers.of(shard)
                    .alterOnline(
                            "ALTER TABLE " + table
                                    + " ADD INDEX by_clicks (workspace_id, clicks), ADD INDEX by_last_click (workspace_id, last_click_at)");
        }
        withClickIndexes.add(shard);
    }

    /** Gives their workspace to counts that an older instance began. Returns how many it did. */
    public int fillWorkspacesOfCounts(int shard, int limit) {
        String counts = ShardTable.LINK_COUNT.of(shard);
        List<LinkKey> keys = jdbc(shard)
                .query(
                        "SELECT domain_id, code FROM " + counts + " WHERE workspace_id = 0 LIMIT ?",
                        (row, n) -> Sql.key(row),
                        limit);
        if (!keys.isEmpty()) {
            servers.of(shard)
                    .transaction(jdbc -> jdbc.update(
                            "UPDATE " + counts
                                    + " c FORCE INDEX (PRIMARY) SET workspace_id = COALESCE((SELECT l.workspace_id FROM "
                                    + ShardTable.LINK.of(shard)
                                    + " l WHERE l.domain_id = c.domain_id AND l.code = c.code), -1) WHERE "
                                    + String.join(
                                            " OR ", Collections.nCopies(keys.size(), "(domain_id = ? AND code = ?)")),
                            keys.stream()
                                    .flatMap(key -> Stream.<Object>of(
                                            key.domainId(), key.code().value()))
                                    .toArray()));
        }
        return keys.size();
    }

    /** The workspace's first tags that start so and come after {@code after}, in the order of their bytes. */
    public List<String> tags(long workspaceId, String prefix, String after, int limit) {
        Set<byte[]> names = new TreeSet<>(Arrays::compareUnsigned);
        for (int shard : Shards.all()) {
            names.addAll(jdbc(shard)
                    .query(
                            "SELECT term FROM " + ShardTable.LINK_INDEX.of(shard)
                                    + " WHERE workspace_id = ? AND kind = ? AND term > ? AND term >= ? AND term < CONCAT(CAST(? AS BINARY), 0xFF) GROUP BY workspace_id, kind, term ORDER BY term LIMIT ?",
                            (row, n) -> row.getBytes(1),
                            workspaceId,
                            IndexTerm.Kind.TAG.number(),
                            after,
                            prefix,
                            prefix,
                            limit));
        }
        return names.stream().limit(limit).map(name -> new String(name, UTF_8)).toList();
    }

    /** How many links have each of these tags, which are neighbours in the order of {@link #tags}. */
    public Map<String, Long> countTags(long workspaceId, List<String> tags) {
        Map<String, Long> counts = new HashMap<>();
        for (int shard : tags.isEmpty() ? List.<Integer>of() : Shards.all()) {
            jdbc(shard)
                    .query(
                            "SELECT term, COUNT(*) FROM " + ShardTable.LINK_INDEX.of(shard)
                                    + " WHERE workspace_id = ? AND kind = ? AND term BETWEEN ? AND ? GROUP BY term",
                            row -> {
                                counts.merge(new String(row.getBytes(1), UTF_8), row.getLong(2), Long::sum);
                            },
                            workspaceId,
                            IndexTerm.Kind.TAG.number(),
                            tags.get(0),
                            tags.get(tags.size() - 1));
        }
        return counts;
    }

    private JdbcTemplate jdbc(int shard) {
        return servers.of(shard).jdbc();
    }
}
