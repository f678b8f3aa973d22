package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The steps of the {@link ClickColumnsJob}. Each is safe to repeat, and keeps no position that a crash could lose. */
@Component
final class ClickColumnsStore {

    static final String VIEW = "clicks";

    /** A smaller table is read whole in about a millisecond. */
    static final int ROWS_WITHOUT_INDEX = 1000;

    private static final int ROWS_PER_BATCH = 500;

    private final Servers servers;
    private final ReleasedClicks released;
    private final Set<Integer> indexed = ConcurrentHashMap.newKeySet();

    ClickColumnsStore(Servers servers, ReleasedClicks released) {
        this.servers = servers;
        this.released = released;
    }

    /** Builds {@code by_workspace} beside traffic, once the table is large enough to need it. */
    void ensureIndex(int shard) {
        JdbcTemplate jdbc = servers.of(shard).jdbc();
        String table = ShardTable.CLICK.of(shard);
        if (indexed.contains(shard)
                || jdbc.queryForList("SELECT 1 FROM " + table + " LIMIT " + ROWS_WITHOUT_INDEX + ", 1")
                        .isEmpty()) {
            return;
        }
        if (jdbc.queryForList("SHOW INDEX FROM " + table + " WHERE Key_name = 'by_workspace'")
                .isEmpty()) {
            servers.of(shard).alterOnline("ALTER TABLE " + table + " ADD INDEX by_workspace (workspace_id, id)");
        }
        indexed.add(shard);
    }

    /**
     * Fills in the columns of some rows of the release: the newest, since most reports are about those. Returns whether
     * there may be more.
     */
    boolean fillNewest(int shard) {
        Server server = servers.of(shard);
        List<ParsedClick> clicks = new ArrayList<>(released.complete(server.jdbc()
                .query(
                        "SELECT " + ClickRows.SELECTED + " FROM " + ShardTable.CLICK.of(shard)
                                + (indexed.contains(shard) ? " FORCE INDEX (by_workspace)" : "")
                                + " WHERE workspace_id = " + ClickRows.RELEASED + " ORDER BY id DESC LIMIT "
                                + ROWS_PER_BATCH,
                        (row, n) -> ClickRows.read(row))));
        // Rows are locked in ascending order, as retention locks them.
        Collections.reverse(clicks);
        return !clicks.isEmpty()
                && server.transaction(jdbc -> {
                    ClickRows.fillIn(jdbc, shard, clicks);
                    // An older instance writes no feed.
                    ClickFeedStore.append(jdbc, clicks);
                    return clicks.size() == ROWS_PER_BATCH;
                });
    }

    /** Its columns are a promise to BI tools: add to them, and never change one. */
    void createView(Server server) {
        String dimensions = ClickRows.DIMENSIONS.stream()
                .map(dimension -> "NULLIF(c.%1$s, '') AS %1$s".formatted(dimension.column()))
                .collect(Collectors.joining(", "));
        String select = """
                SELECT LOWER(HEX(c.id)) AS id,
                TIMESTAMPADD(MICROSECOND, CAST(CONV(HEX(LEFT(c.id, 6)), 16, 10) AS SIGNED) * 1000,
                  CAST('1970-01-01' AS DATETIME(3))) AS clicked_at,
                c.workspace_id, c.domain_id, CONVERT(c.code USING utf8mb4) COLLATE utf8mb4_bin AS code,
                l.external_id, l.import_id, c.group_id, COALESCE(c.tags, '[]') AS tags, c.kind, c.visitor,
                NULLIF(c.network, '') AS network, %s
                FROM %s c LEFT JOIN %s l ON l.domain_id = c.domain_id AND l.code = c.code""";
        server.jdbc()
                .execute("CREATE OR REPLACE VIEW " + VIEW + " AS "
                        + server.shards().stream()
                                .map(shard -> select.formatted(
                                        dimensions, ShardTable.CLICK.of(shard), ShardTable.LINK.of(shard)))
                                .collect(Collectors.joining(" UNION ALL ")));
    }
}
