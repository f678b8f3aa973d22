package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.link.store.ConversionTotals;
import io.linkshard.create.platform.mysql.Servers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Adds up the conversions of a filter's links, shard by shard. */
@Component
final class ConvertedLinkStore {
    /** A link is counted at the first of its conversions. */
    private static final String SUMS = """
            SUM(v.id_digest = (SELECT w.id_digest FROM conversion w WHERE w.domain_id = v.domain_id AND w.code = v.code
                               ORDER BY w.id_digest LIMIT 1)),
            COUNT(*), v.currency, SUM(v.amount)""";

    private final Servers servers;

    ConvertedLinkStore(Servers servers) {
        this.servers = servers;
    }

    /** The shards on which the workspace has any conversion. */
    Set<Integer> shardsOf(long workspaceId) {
        Set<Integer> shards = new HashSet<>();
        servers.all()
                .forEach(server -> shards.addAll(server.jdbc()
                        .query(
                                "SELECT DISTINCT shard FROM conversion FORCE INDEX (by_shard) WHERE workspace_id = ?",
                                (row, n) -> row.getInt(1),
                                workspaceId)));
        return shards;
    }

    /**
     * Starts from the workspace's conversions or from the filter's links, whichever are fewer.
     *
     * @param links how many links the filter has on this shard
     */
    List<LinkSearchStore.Sum> sum(
            int shard, LinkConditions conditions, IndexScan scan, @Nullable Breakdown by, long links) {
        JdbcTemplate jdbc = servers.of(shard).jdbc();
        Clause own = Clause.of("v.workspace_id = ? AND v.shard = ?", conditions.filter.workspaceId(), shard);
        boolean fewer = jdbc.queryForList(
                        "SELECT 1 FROM conversion v FORCE INDEX (by_shard) WHERE " + own.sql() + " LIMIT " + links
                                + ", 1",
                        own.arguments().toArray())
                .isEmpty();
        String tables = fewer
                ? new IndexScan("conversion v FORCE INDEX (by_shard)", "v", List.of(own), scan.order())
                        .joined(conditions.readsCounts())
                : scan.joined(conditions.readsCounts())
                        + " STRAIGHT_JOIN conversion v FORCE INDEX (PRIMARY) ON v.domain_id = l.domain_id AND v.code = l.code";
        Clause select = Clause.join(
                        "SELECT ",
                        " ",
                        List.of(
                                LinkSearchStore.rowValue(conditions, by),
                                Clause.of("AS row_value, " + SUMS + " FROM " + tables + " WHERE"),
                                Clause.all(List.of(
                                        fewer ? own : LinkSearchStore.ranges(scan, conditions),
                                        conditions.possible()))),
                        " GROUP BY row_value, v.currency")
                .onShard(shard);
        return jdbc.query(
                select.sql(),
                (row, n) -> {
                    byte[] column = row.getBytes(1);
                    ConversionTotals totals =
                            ConversionTotals.of(row.getLong(2), row.getLong(3), row.getString(4), row.getBigDecimal(5));
                    return new LinkSearchStore.Sum(
                            column == null ? null : new String(column, UTF_8), new LinkTotals(0, 0, 0, 0, totals));
                },
                select.arguments().toArray());
    }
}
