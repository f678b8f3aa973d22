package io.linkshard.create.analytics.clickhouse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.CopiedClick;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.analytics.store.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Selects visits from ClickHouse, always within one workspace and each in its last version. */
@Component
final class ClickHouseLog {
    static final int ROWS_PER_PAGE = 5000;

    /** ClickHouse takes 128 KB in one parameter, and a code may have 256 bytes. */
    static final int LINKS_PER_QUERY = 200;

    static final String NEWEST_FIRST = " ORDER BY quarter DESC, id DESC";

    private static final int BYTES_PER_PAGE = 8 << 20;

    private final ClickHouse server;
    private final ClickHouseSettings settings;

    /** @param more whether the query may have had further rows */
    record Rows(List<CopiedClick> rows, boolean more) {
        ParsedClick last() {
            return rows.get(rows.size() - 1).click();
        }

        List<LoggedClick> logged() {
            return rows.stream().map(row -> LoggedClick.of(row.click())).toList();
        }
    }

    ClickHouseLog(ClickHouse server, ClickHouseSettings settings) {
        this.server = server;
        this.settings = settings;
    }

    /** A query that ends in its WHERE, so that conditions can be added. The scope has a workspace, also for a link. */
    ClickHouseQuery select(String columns, ClickScope scope, ClickFilter filter) {
        return where(new ClickHouseQuery("SELECT " + columns), scope, filter);
    }

    /** The same for whole rows, as {@link #page} reads them. */
    ClickHouseQuery select(ClickScope scope, ClickFilter filter) {
        return select(ClickHouseRows.SELECTED, scope, filter);
    }

    ClickHouseQuery where(ClickHouseQuery query, ClickScope scope, ClickFilter filter) {
        long from = Math.max(0, filter.from().toEpochMilli());
        long to = Math.max(0, filter.to().toEpochMilli());
        query.add(
                " FROM " + settings.clicks() + " FINAL WHERE workspace_id = ? AND quarter BETWEEN ? AND ?",
                scope.workspaceId(),
                QuarterHours.of(from),
                QuarterHours.of(to - 1));
        // A report's range is whole quarter-hours, and then the ids need not be read.
        if (from % QuarterHours.MILLIS != 0 || to % QuarterHours.MILLIS != 0) {
            query.add(" AND id >= ? AND id < ?", ClickIds.firstAt(from), ClickIds.firstAt(to));
        }
        addScope(query, scope);
        Visit.Kind kind = filter.kind().only();
        if (kind != null) {
            query.add(" AND kind = ?", kind.label());
        }
        for (ValueFilters.Rule rule : filter.values().rules()) {
            query.add(
                    " AND " + ClickHouseRows.column(rule.dimension()) + (rule.excludes() ? " NOT IN ?" : " IN ?"),
                    rule.storedValues());
        }
        return query;
    }

    /** Up to {@code limit} of the query's rows, and fewer if they are large. */
    Rows page(ClickHouseQuery ordered, int limit) {
        List<CopiedClick> rows = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        AtomicBoolean more = new AtomicBoolean();
        server.read(ordered.add(" LIMIT ?", limit + 1), row -> {
            more.set(rows.size() == limit || bytes.get() >= BYTES_PER_PAGE);
            if (!more.get()) {
                rows.add(ClickHouseRows.read(row));
                bytes.addAndGet(ClickHouseRows.heapBytes(rows.get(rows.size() - 1)));
            }
            return !more.get();
        });
        return new Rows(rows, more.get());
    }

    /** Hands over the visits day by day in the order of the table, so that no page reads an earlier page's rows. */
    void walk(ClickScope scope, ClickFilter filter, Consumer<Rows> handler) {
        String day = "intDiv(quarter, " + QuarterHours.PER_DAY + ")";
        for (long number : server.list(select("DISTINCT toInt64(" + day + ")", scope, filter), row -> row.getLong(1))) {
            Rows page = null;
            while (page == null || page.more()) {
                ClickHouseQuery query = select(scope, filter).add(" AND " + day + " = ?", number);
                if (page != null) {
                    int domain = page.last().key().domainId();
                    String code = page.last().key().code().value();
                    query.add(
                            " AND (domain_id > ? OR domain_id = ? AND (code > ? OR code = ? AND quarter >= ? AND id > ?))",
                            domain,
                            domain,
                            code,
                            code,
                            QuarterHours.of(page.last().time()),
                            page.last().id());
                }
                page = page(query.add(" ORDER BY workspace_id, domain_id, code, quarter, id"), ROWS_PER_PAGE);
                if (!page.rows().isEmpty()) {
                    handler.accept(page);
                }
            }
        }
    }

    static ClickScope scopeOf(long workspaceId, LinkKey link) {
        return new ClickScope(workspaceId, link, null, null, null, null);
    }

    static <T> List<List<T>> inQueries(List<T> links) {
        return IntStream.iterate(0, from -> from < links.size(), from -> from + LINKS_PER_QUERY)
                .mapToObj(from -> links.subList(from, Math.min(links.size(), from + LINKS_PER_QUERY)))
                .toList();
    }

    private static void addScope(ClickHouseQuery query, ClickScope scope) {
        if (scope.link() != null) {
            query.add(
                    " AND domain_id = ? AND code = ?",
                    scope.link().domainId(),
                    scope.link().code().value());
        }
        if (scope.groupIds() != null) {
            query.add(" AND group_id IN ?", scope.groupIds().isEmpty() ? List.of(-1) : scope.groupIds());
        }
        if (scope.tag() != null) {
            query.add(" AND has(tags, ?)", scope.tag());
        }
        if (scope.importId() != null) {
            query.add(" AND import_id = ? AND import_id <> 0", scope.importId());
        }
        if (scope.domainId() != null) {
            query.add(" AND domain_id = ?", scope.domainId());
        }
    }
}
