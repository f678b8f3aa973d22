package io.linkshard.create.account.limit;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.YearMonth;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Quotas and their use in MySQL. Creates call this, so it goes straight to the main server, with no mapper. */
@Component
final class QuotaStore {
    private final Server main;

    QuotaStore(Servers servers) {
        main = servers.main();
    }

    /** Empty if the workspace has no quota of its own. */
    Optional<Long> ownQuota(long workspaceId) {
        String select = "SELECT link_quota FROM workspace WHERE id = ? AND link_quota IS NOT NULL";
        return main.jdbc().query(select, (row, n) -> row.getLong(1), workspaceId).stream()
                .findAny();
    }

    long used(long workspaceId, YearMonth month) {
        return used(main.jdbc(), workspaceId, month);
    }

    /** Counts as many of the links as fit under the limit, and returns how many that is. */
    int reserve(long workspaceId, YearMonth month, int links, long limit) {
        return main.transaction(jdbc -> {
            // This locks the row, whether it is new or not.
            jdbc.update(
                    "INSERT INTO quota_use VALUES (?, ?, 0) ON DUPLICATE KEY UPDATE links = links",
                    workspaceId,
                    period(month));
            int room = (int) Math.max(0, Math.min(links, limit - used(jdbc, workspaceId, month)));
            add(jdbc, workspaceId, month, room);
            return room;
        });
    }

    void release(long workspaceId, YearMonth month, int links) {
        add(main.jdbc(), workspaceId, month, -links);
    }

    private static long used(JdbcTemplate jdbc, long workspaceId, YearMonth month) {
        String select = "SELECT COALESCE(SUM(links), 0) FROM quota_use WHERE workspace_id = ? AND quota_period = ?";
        return requireNonNull(jdbc.queryForObject(select, Long.class, workspaceId, period(month)));
    }

    private static void add(JdbcTemplate jdbc, long workspaceId, YearMonth month, int links) {
        jdbc.update(
                "UPDATE quota_use SET links = links + ? WHERE workspace_id = ? AND quota_period = ?",
                links,
                workspaceId,
                period(month));
    }

    private static int period(YearMonth month) {
        return month.getYear() * 100 + month.getMonthValue();
    }
}
