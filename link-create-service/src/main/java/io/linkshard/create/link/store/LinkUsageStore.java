package io.linkshard.create.link.store;

import io.linkshard.common.code.CaseAlias;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.MonthNumbers;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Counts new links for usage. Counting the link tables instead would read 90 million index entries for a large
 * workspace's month, and would bill an imported link in the month of its old date.
 */
public final class LinkUsageStore {
    private LinkUsageStore() {}

    /**
     * Call it in the transaction that stored the links, after their rows and before the change log.
     *
     * @param workspaces each new link's workspace; the links are all on one server
     */
    public static void count(JdbcTemplate transaction, Map<LinkKey, Long> workspaces, Instant now) {
        int shard = workspaces.keySet().stream().mapToInt(LinkKey::shard).min().orElse(0);
        Map<Long, Long> counts = new TreeMap<>();
        workspaces.values().forEach(workspace -> counts.merge(workspace, 1L, Long::sum));
        counts.remove(CaseAlias.NO_WORKSPACE);
        counts.forEach((workspace, links) -> transaction.update(
                "INSERT INTO link_usage (workspace_id, in_month, shard, links) VALUES (?,?,?,?)"
                        + " ON DUPLICATE KEY UPDATE links = links + VALUES(links)",
                workspace,
                MonthNumbers.of(now.toEpochMilli()),
                shard,
                links));
    }
}
