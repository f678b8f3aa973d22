package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Looks up single clicks in the click log. */
@Component
public final class ClickLookupStore {
    private final Servers servers;
    private final ReleasedClicks released;

    ClickLookupStore(Servers servers, ReleasedClicks released) {
        this.servers = servers;
        this.released = released;
    }

    /** An id does not tell its shard, so this asks them all, in one statement for each server. */
    public Optional<ParsedClick> byId(long workspaceId, byte[] id) {
        List<ParsedClick> found = new ArrayList<>();
        for (Server server : servers.all()) {
            if (found.isEmpty() && !server.shards().isEmpty()) {
                found.addAll(server.jdbc()
                        .query(
                                server.shards().stream()
                                        .map(shard ->
                                                "SELECT " + ClickRows.SELECTED + " FROM " + ShardTable.CLICK.of(shard)
                                                        + " WHERE id = " + ClickSelection.literal(id))
                                        .collect(Collectors.joining(" UNION ALL ")),
                                (row, n) -> ClickRows.read(row)));
            }
        }
        return released.complete(found).stream()
                .filter(click -> click.workspace() == workspaceId)
                .findAny();
    }

    /** The last clicks of people on a link before this time, newest first. */
    public List<ParsedClick> lastBefore(LinkKey link, Instant time, int limit) {
        return released.complete(servers.of(link.shard())
                .jdbc()
                .query(
                        "SELECT " + ClickRows.SELECTED + " FROM " + ShardTable.CLICK.of(link) + " FORCE INDEX (by_link)"
                                + " WHERE domain_id = ? AND code = ? AND id < ? AND ASCII(packed) = "
                                + Visit.Kind.CLICK.code() + " ORDER BY id DESC LIMIT " + limit,
                        (row, n) -> ClickRows.read(row),
                        link.domainId(),
                        link.code().value(),
                        ClickIds.firstAt(time.toEpochMilli())));
    }
}
