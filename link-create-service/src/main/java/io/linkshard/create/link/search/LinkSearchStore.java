package io.linkshard.create.link.search;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs a query on every shard, with one statement for each server. */
@Component
final class LinkSearchStore {
    private final Servers servers;

    LinkSearchStore(Servers servers) {
        this.servers = servers;
    }

    Stream<ListPosition> positions(LinkQuery query, String ending) {
        return servers.all().stream()
                .filter(server -> !server.shards().isEmpty())
                .flatMap(server -> server
                        .jdbc()
                        .query(
                                server.shards().stream()
                                        .map(shard -> query.select(shard, ending))
                                        .collect(Collectors.joining(" UNION ALL ")),
                                (row, n) -> new ListPosition(row.getLong("created_at"), Sql.key(row)),
                                server.shards().stream()
                                        .flatMap(shard -> query.arguments().stream())
                                        .toArray())
                        .stream());
    }
}
