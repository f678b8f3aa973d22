package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads what workspaces used in each month. */
@Component
public final class UsageStore {
    private final Servers servers;

    public record WorkspaceName(long id, String name) {}

    /** @param month as {@link MonthNumbers} numbers it */
    public record WorkspaceMonth(long workspaceId, int month) {}

    public record Amounts(long links, long clicks, long botClicks, long lateVisits) {
        public static final Amounts NONE = new Amounts(0, 0, 0, 0);

        Amounts plus(Amounts other) {
            return new Amounts(
                    links + other.links,
                    clicks + other.clicks,
                    botClicks + other.botClicks,
                    lateVisits + other.lateVisits);
        }
    }

    UsageStore(Servers servers) {
        this.servers = servers;
    }

    /** The workspace with this id, or none. */
    public List<WorkspaceName> workspace(long id) {
        return workspaces("id = ?", id, 1);
    }

    public List<WorkspaceName> workspacesAfter(long id, int limit) {
        return workspaces("id > ?", id, limit);
    }

    /** Summed over every server. Both ranges include both ends. A month in which nothing was used is left out. */
    public Map<WorkspaceMonth, Amounts> amounts(long firstWorkspace, long lastWorkspace, YearMonth from, YearMonth to) {
        String rest =
                " WHERE workspace_id BETWEEN " + firstWorkspace + " AND " + lastWorkspace + " AND in_month BETWEEN "
                        + MonthNumbers.of(from) + " AND " + MonthNumbers.of(to) + " GROUP BY workspace_id, in_month";
        String select = "SELECT workspace_id, in_month, SUM(links), 0, 0, 0 FROM link_usage" + rest + " UNION ALL"
                + " SELECT workspace_id, in_month, 0, SUM(clicks), SUM(bot_clicks), SUM(late_visits) FROM click_usage"
                + rest;
        Map<WorkspaceMonth, Amounts> amounts = new HashMap<>();
        for (Server server : servers.all()) {
            server.jdbc().query(select, row -> {
                amounts.merge(
                        new WorkspaceMonth(row.getLong(1), row.getInt(2)),
                        new Amounts(row.getLong(3), row.getLong(4), row.getLong(5), row.getLong(6)),
                        Amounts::plus);
            });
        }
        return amounts;
    }

    private List<WorkspaceName> workspaces(String condition, long id, int limit) {
        return servers.main()
                .jdbc()
                .query(
                        "SELECT id, name FROM workspace WHERE " + condition + " ORDER BY id LIMIT ?",
                        (row, n) -> new WorkspaceName(row.getLong(1), row.getString(2)),
                        id,
                        limit);
    }
}
