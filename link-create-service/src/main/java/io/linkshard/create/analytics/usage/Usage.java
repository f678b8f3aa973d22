package io.linkshard.create.analytics.usage;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.web.Page;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What each workspace used in each month. Deleting a link changes nothing here, and imported totals are never in it. */
@Component
public final class Usage {
    private final Servers servers;

    /** @param month in UTC, as {@code 2026-12} */
    public record Row(
            long workspaceId,
            String workspace,
            String month,
            long links,
            long clicks,
            long botClicks,
            long lateVisits) {}

    private record Workspace(long id, String name) {}

    private record Key(long workspace, int month) {}

    Usage(Servers servers) {
        this.servers = servers;
    }

    /** For owners: every month of the range, newest first. */
    public List<Row> ofWorkspace(Caller caller, MonthRange months) {
        return rows(workspaces("id = ?", caller.require(Role.OWNER).workspaceId(), 1), months);
    }

    /** For administrators: every month of every workspace. The limit counts workspaces. */
    public Page<Row> ofAll(Caller caller, MonthRange months, @Nullable String cursor, int limit) {
        caller.requireAdmin();
        String after = cursor == null || cursor.isEmpty() ? "0" : cursor;
        if (!after.matches("\\d{1,18}")) {
            throw Page.badCursor();
        }
        List<Workspace> found = workspaces("id > ?", Long.parseLong(after), limit + 1);
        return found.size() > limit
                ? new Page<>(
                        rows(found.subList(0, limit), months),
                        Long.toString(found.get(limit - 1).id()))
                : new Page<>(rows(found, months), null);
    }

    /** Writes {@link #ofWorkspace} and finishes the file. */
    public void writeCsv(Caller caller, MonthRange months, CsvWriter csv) {
        writeHeader(csv);
        write(ofWorkspace(caller, months), csv);
        csv.finish();
    }

    /** Writes every page of {@link #ofAll} and finishes the file. */
    public void writeCsvOfAll(Caller caller, MonthRange months, CsvWriter csv) {
        writeHeader(csv);
        String cursor = null;
        do {
            Page<Row> page = ofAll(caller, months, cursor, Page.MAX_LIMIT);
            write(page.items(), csv);
            cursor = page.nextCursor();
        } while (cursor != null);
        csv.finish();
    }

    private static void writeHeader(CsvWriter csv) {
        csv.row("workspaceId", "workspace", "month", "links", "clicks", "botClicks", "lateVisits");
    }

    private static void write(List<Row> rows, CsvWriter csv) {
        for (Row row : rows) {
            csv.row(
                    row.workspaceId(),
                    row.workspace(),
                    row.month(),
                    row.links(),
                    row.clicks(),
                    row.botClicks(),
                    row.lateVisits());
        }
    }

    private List<Workspace> workspaces(String condition, long id, int limit) {
        return servers.main()
                .jdbc()
                .query(
                        "SELECT id, name FROM workspace WHERE " + condition + " ORDER BY id LIMIT ?",
                        (row, n) -> new Workspace(row.getLong(1), row.getString(2)),
                        id,
                        limit);
    }

    private List<Row> rows(List<Workspace> workspaces, MonthRange months) {
        Map<Key, long[]> sums = workspaces.isEmpty() ? Map.of() : sums(workspaces, months);
        List<Row> rows = new ArrayList<>();
        for (Workspace workspace : workspaces) {
            months.newestFirst().forEach(month -> {
                long[] sum = sums.getOrDefault(new Key(workspace.id(), MonthNumbers.of(month)), new long[4]);
                rows.add(new Row(workspace.id(), workspace.name(), month.toString(), sum[0], sum[1], sum[2], sum[3]));
            });
        }
        return rows;
    }

    /** Links, clicks, bots and late visits, over every server. */
    private Map<Key, long[]> sums(List<Workspace> workspaces, MonthRange months) {
        String rest = " WHERE workspace_id BETWEEN " + workspaces.get(0).id() + " AND "
                + workspaces.get(workspaces.size() - 1).id() + " AND in_month BETWEEN " + MonthNumbers.of(months.from())
                + " AND " + MonthNumbers.of(months.to()) + " GROUP BY workspace_id, in_month";
        String select = "SELECT workspace_id, in_month, SUM(links), 0, 0, 0 FROM link_usage" + rest + " UNION ALL"
                + " SELECT workspace_id, in_month, 0, SUM(clicks), SUM(bot_clicks), SUM(late_visits) FROM click_usage"
                + rest;
        Map<Key, long[]> sums = new HashMap<>();
        for (Server server : servers.all()) {
            server.jdbc().query(select, row -> {
                long[] sum = sums.computeIfAbsent(new Key(row.getLong(1), row.getInt(2)), key -> new long[4]);
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += row.getLong(3 + i);
                }
            });
        }
        return sums;
    }
}
