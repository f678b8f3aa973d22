package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Lists the codes that a domain has given out. */
@Component
public final class DomainCodeStore {

    private final Servers servers;

    /** @param gone whether the link is deleted or past retention */
    public record Code(LinkKey key, boolean gone) {}

    DomainCodeStore(Servers servers) {
        this.servers = servers;
    }

    public List<Code> list(int domainId, int limit) {
        List<Code> codes = new ArrayList<>();
        for (int shard = 0; shard < Shards.COUNT && codes.size() < limit; shard++) {
            codes.addAll(servers.of(shard)
                    .jdbc()
                    .query(
                            "SELECT domain_id, code, deleted_at IS NOT NULL OR tier = " + LinkRow.FORGOTTEN + " FROM "
                                    + ShardTable.LINK.of(shard) + " WHERE domain_id = ? LIMIT ?",
                            (row, n) -> new Code(Sql.key(row), row.getBoolean(3)),
                            domainId,
                            limit - codes.size()));
        }
        return codes;
    }
}
