package io.linkshard.create.analytics.usage;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.analytics.store.UsageStore;
import io.linkshard.create.analytics.store.UsageStore.Amounts;
import io.linkshard.create.analytics.store.UsageStore.WorkspaceMonth;
import io.linkshard.create.analytics.store.UsageStore.WorkspaceName;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.web.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What each workspace used in each month. Deleting a link changes nothing here, and imported totals are never in it. */
@Component
public final class Usage {
    private final UsageStore store;

    /** @param month in UTC, as {@code 2026-12} */
    public record Row(
            long workspaceId,
            String workspace,
            String month,
            long links,
            long clicks,
            long botClicks,
            long lateVisits) {}

    Usage(UsageStore store) {
        this.store = store;
    }

    /** For owners: every month of the range, newest first. */
    public List<Row> ofWorkspace(Caller caller, MonthRange months) {
        return rows(store.workspace(caller.require(Role.OWNER).workspaceId()), months);
    }

    /** For administrators: every month of every workspace. The limit counts workspaces. */
    public Page<Row> ofAll(Caller caller, MonthRange months, @Nullable String cursor, int limit) {
        caller.requireAdmin();
        String after = cursor == null || cursor.isEmpty() ? "0" : cursor;
        if (!after.matches("\\d{1,18}")) {
            throw Page.badCursor();
        }
        List<WorkspaceName> found = store.workspacesAfter(Long.parseLong(after), limit + 1);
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

    private List<Row> rows(List<WorkspaceName> workspaces, MonthRange months) {
        if (workspaces.isEmpty()) {
            return List.of();
        }
        Map<WorkspaceMonth, Amounts> amounts = store.amounts(
                workspaces.get(0).id(), workspaces.get(workspaces.size() - 1).id(), months.from(), months.to());
        List<Row> rows = new ArrayList<>();
        for (WorkspaceName workspace : workspaces) {
            months.newestFirst().forEach(month -> {
                Amounts used =
                        amounts.getOrDefault(new WorkspaceMonth(workspace.id(), MonthNumbers.of(month)), Amounts.NONE);
                rows.add(new Row(
                        workspace.id(),
                        workspace.name(),
                        month.toString(),
                        used.links(),
                        used.clicks(),
                        used.botClicks(),
                        used.lateVisits()));
            });
        }
        return rows;
    }
}
