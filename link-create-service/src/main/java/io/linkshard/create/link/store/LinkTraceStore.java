package io.linkshard.create.link.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Where;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** What is kept of a link beside its row: the record of its edits, and the copy that an archiving left in history. */
@Component
public final class LinkTraceStore {
    private static final int ROWS_PER_SCAN = 20_000;

    private final Servers servers;
    private final LifecycleSettings lifecycle;

    LinkTraceStore(Servers servers, LifecycleSettings lifecycle) {
        this.servers = servers;
        this.lifecycle = lifecycle;
    }

    /** The workspace's links on one shard from which an edit took this external id. It reads all of the shard's edits. */
    public List<LinkKey> formerHolders(int shard, long workspaceId, String externalId) {
        JdbcTemplate jdbc = servers.of(shard).jdbc();
        String changes = ShardTable.LINK_CHANGE.of(shard) + " c FORCE INDEX (PRIMARY)";
        String removal = "\"externalId\":{\"from\":" + Json.MAPPER.writeValueAsString(externalId);
        List<LinkKey> found = new ArrayList<>();
        LinkKey last = null;
        do {
            Where window = new Where();
            if (last != null) {
                window.add(
                        "c.domain_id > ? OR (c.domain_id = ? AND c.code > ?)",
                        last.domainId(),
                        last.domainId(),
                        last.code().value());
            }
            last = jdbc
                    .query(
                            "SELECT domain_id, code FROM " + changes + " WHERE " + window.sql()
                                    + " ORDER BY domain_id, code LIMIT " + ROWS_PER_SCAN + ", 1",
                            (row, n) -> Sql.key(row),
                            window.arguments())
                    .stream()
                    .findAny()
                    .orElse(null);
            if (last != null) {
                window.add(
                        "c.domain_id < ? OR (c.domain_id = ? AND c.code <= ?)",
                        last.domainId(),
                        last.domainId(),
                        last.code().value());
            }
            window.add("LOCATE(?, c.detail) > 0 AND l.workspace_id = ?", removal, workspaceId);
            found.addAll(jdbc.query(
                    "SELECT DISTINCT c.domain_id, c.code FROM " + changes + " STRAIGHT_JOIN "
                            + ShardTable.LINK.of(shard) + " l ON l.domain_id = c.domain_id AND l.code = c.code WHERE "
                            + window.sql(),
                    (row, n) -> Sql.key(row),
                    window.arguments()));
        } while (last != null);
        return found;
    }

    /** Leaves nothing that the link said before this version. Deletions, restores and bans say nothing, and stay. */
    public void eraseEarlierVersions(Link link) {
        LinkKey key = link.key();
        servers.of(key.shard())
                .jdbc()
                .update(
                        "DELETE FROM " + ShardTable.LINK_CHANGE.of(key)
                                + " WHERE domain_id = ? AND code = ? AND version <= ?"
                                + " AND JSON_LENGTH(JSON_REMOVE(JSON_EXTRACT(detail, '$.fields'), '$.erased', '$.deleted', '$.banned')) > 0",
                        key.domainId(),
                        key.code().value(),
                        link.version());
        // Overwritten and not deleted: a reader who has just seen a stub must still find its history.
        LinkRow row = LinkRow.of(link, lifecycle);
        servers.historyOf(key.shard())
                .jdbc()
                .update(
                        "UPDATE " + ShardTable.LINK_HISTORY.of(key)
                                + " SET url = ?, title = ?, external_id = ?, tags = ?, extras = ?"
                                + " WHERE domain_id = ? AND code = ? AND version < ?",
                        link.options().url(),
                        row.title,
                        row.externalId,
                        row.tags,
                        row.extras,
                        key.domainId(),
                        key.code().value(),
                        link.version());
    }
}
