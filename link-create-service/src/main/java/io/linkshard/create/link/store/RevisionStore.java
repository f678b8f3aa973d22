package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Revision;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads {@code link_change_N}, the record of each link's edits. {@link LinkUpdater} writes it. */
@Component
public final class RevisionStore {
    private final Servers servers;

    /** @param version the link's version after the edit */
    public record Stored(long version, Instant changedAt, Revision revision) {}

    RevisionStore(Servers servers) {
        this.servers = servers;
    }

    /** The versions above {@code after} and below {@code before}, newest first. */
    public List<Stored> between(LinkKey key, long after, long before, int limit) {
        return servers.of(key.shard())
                .jdbc()
                .query(
                        "SELECT version, changed_at, detail FROM " + ShardTable.LINK_CHANGE.of(key)
                                + " WHERE domain_id = ? AND code = ? AND version > ? AND version < ? ORDER BY version DESC LIMIT ?",
                        (row, n) -> new Stored(
                                row.getLong("version"), Instant.ofEpochMilli(row.getLong("changed_at")), revision(row)),
                        key.domainId(),
                        key.code().value(),
                        after,
                        before,
                        limit);
    }

    /** The edit that made each of these versions. A version that no edit made is left out. */
    public Map<LinkKey, Revision> at(Map<LinkKey, Long> versions) {
        Map<LinkKey, Revision> found = new HashMap<>();
        versions.keySet().stream()
                .collect(Collectors.groupingBy(LinkKey::shard))
                .forEach((shard, keys) -> servers.of(shard)
                        .jdbc()
                        .query(
                                "SELECT domain_id, code, detail FROM " + ShardTable.LINK_CHANGE.of(shard)
                                        + " FORCE INDEX (PRIMARY) WHERE "
                                        + String.join(
                                                " OR ",
                                                Collections.nCopies(
                                                        keys.size(), "(domain_id = ? AND code = ? AND version = ?)")),
                                row -> {
                                    found.put(Sql.key(row), revision(row));
                                },
                                keys.stream()
                                        .flatMap(key -> Stream.<Object>of(
                                                key.domainId(), key.code().value(), requireNonNull(versions.get(key))))
                                        .toArray()));
        return found;
    }

    private static Revision revision(ResultSet row) throws SQLException {
        return Json.MAPPER.readValue(row.getString("detail"), Revision.class);
    }
}
