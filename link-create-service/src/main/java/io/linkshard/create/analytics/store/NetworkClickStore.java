package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Reads from the click log where a workspace's visits came from. */
@Component
public final class NetworkClickStore {
    private final Servers servers;

    /** @param kind and {@code reason} are as the API shows them */
    public record Row(ClickRef ref, String network, String kind, String reason) {}

    NetworkClickStore(Servers servers) {
        this.servers = servers;
    }

    /** One shard's visits with ids above {@code after} and times before {@code to}, oldest first. */
    public List<Row> page(long workspace, int shard, byte[] after, Instant to, int limit) {
        return servers.of(shard)
                .jdbc()
                .query(
                        "SELECT id, network, kind, reason FROM " + ShardTable.CLICK.of(shard)
                                + " WHERE workspace_id = ? AND id > ? AND id < ? ORDER BY id LIMIT ?",
                        (row, n) -> new Row(
                                new ClickRef(shard, row.getBytes(1)),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4)),
                        workspace,
                        after,
                        ClickIds.firstAt(to.toEpochMilli()),
                        limit);
    }
}
