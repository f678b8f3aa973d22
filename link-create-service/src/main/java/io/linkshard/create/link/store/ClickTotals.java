package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A link's row of {@code link_count_N}, which the click consumer keeps. */
public record ClickTotals(
        long clicks,
        long botClicks,
        @Nullable Instant firstClickAt,
        @Nullable Instant lastClickAt) {
    public static final ClickTotals NONE = new ClickTotals(0, 0, null, null);

    /** Links that nobody has visited are left out. */
    public static Map<LinkKey, ClickTotals> read(Servers servers, Collection<LinkKey> keys) {
        Map<LinkKey, ClickTotals> totals = new HashMap<>();
        servers.split(keys, key -> key)
                .forEach((server, some) -> ShardTable.LINK_COUNT
                        .selectByKeys(
                                server.jdbc(),
                                "*",
                                some,
                                (row, n) -> Map.entry(
                                        Sql.key(row),
                                        new ClickTotals(
                                                row.getLong("clicks"),
                                                row.getLong("bot_clicks"),
                                                Sql.instant(Sql.longOrNull(row, "first_click_at")),
                                                Sql.instant(Sql.longOrNull(row, "last_click_at")))))
                        .forEach(entry -> totals.put(entry.getKey(), entry.getValue())));
        return totals;
    }
}
