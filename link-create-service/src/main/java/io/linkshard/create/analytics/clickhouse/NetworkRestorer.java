package io.linkshard.create.analytics.clickhouse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.ClickRef;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.CopiedClick;
import io.linkshard.create.analytics.store.CopiedClickStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.TallyScope;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts a network's old visits back from ClickHouse into MySQL, a page at a time, so that they can be reclassified. */
@Component
public final class NetworkRestorer {
    private static final int VISITS_PER_PAGE = 2000;
    private static final String IN_NETWORK =
            "(network <> '' AND isIPAddressInRange(if(network = '', '::', network), ?))";

    private final ClickHouseLog log;
    private final ClickArchive archive;
    private final ClickCopyStore copies;
    private final CopiedClickStore mysql;
    private final ClickProgressStore progress;

    /**
     * @param network a CIDR
     * @param reason null for any
     */
    public record Wanted(
            long workspaceId,
            String network,
            ClickFilter filter,
            @Nullable String reason) {}

    /** @param afterId where to go on, or null at the end */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Restored(List<ClickRef> visits, byte @Nullable [] afterId) {}

    NetworkRestorer(
            ClickHouseLog log,
            ClickArchive archive,
            ClickCopyStore copies,
            CopiedClickStore mysql,
            ClickProgressStore progress) {
        this.log = log;
        this.archive = archive;
        this.copies = copies;
        this.mysql = mysql;
        this.progress = progress;
    }

    /** A page never spans two days, so that its query reads one partition. */
    public Restored restore(Wanted wanted, byte @Nullable [] afterId) {
        ClickCopyStore.Copy copy = archive.forOldVisits(TallyScope.ofWorkspace(wanted.workspaceId()))
                .orElse(null);
        if (copy == null) {
            return new Restored(List.of(), null);
        }
        ClickFilter filter = wanted.filter();
        byte[] after = afterId != null
                ? afterId
                : ClickIds.lastBefore(Math.max(filter.from().toEpochMilli(), copy.removedUntil() + 1));
        long end = Math.min(
                filter.to().toEpochMilli(), progress.removedUntil(TallyScope.ofWorkspace(wanted.workspaceId())) + 1);
        Instant from = Instant.ofEpochMilli(ClickIds.time(after));
        Instant nextDay = from.plusMillis(1).truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1));
        long to = Math.min(end, nextDay.toEpochMilli());
        if (from.toEpochMilli() >= to) {
            return new Restored(List.of(), null);
        }
        copies.hold(Shards.all());
        ClickHouseQuery query = select(wanted, new ClickFilter(from, Instant.ofEpochMilli(to), filter.kind()))
                .add(" AND id > ? AND " + IN_NETWORK, after, wanted.network());
        if (wanted.reason() != null) {
            query.add(" AND reason = ?", wanted.reason());
        }
        ClickHouseLog.Rows page = log.page(query.add(" ORDER BY quarter, id"), VISITS_PER_PAGE);
        mysql.restore(page.rows());
        if (filter.kind() == ClickFilter.Kind.CLICK && !page.rows().isEmpty()) {
            restoreWhatStays(
                    wanted, page.rows().stream().map(CopiedClick::click).toList());
        }
        return new Restored(
                page.rows().stream().map(CopiedClick::ref).toList(),
                page.more() ? page.last().id() : to < end ? ClickIds.lastBefore(to) : null);
    }

    /**
     * Taking clicks out of the sums also asks the log about others: a link's first and last click that stay, and whether a
     * visitor has another in the same quarter-hour, which can only be so where the range cuts one.
     */
    private void restoreWhatStays(Wanted wanted, List<ParsedClick> leaving) {
        long from = wanted.filter().from().toEpochMilli();
        long to = wanted.filter().to().toEpochMilli();
        for (List<LinkKey> links : ClickHouseLog.inQueries(
                leaving.stream().map(ParsedClick::key).distinct().toList())) {
            for (String order : List.of(" ORDER BY quarter, id", ClickHouseLog.NEWEST_FIRST)) {
                restoreAll(staying(wanted)
                        .add(" AND (domain_id, code) IN ?" + order + " LIMIT 1 BY domain_id, code", links));
            }
        }
        for (long edge : List.of(from, to)) {
            List<Integer> visitors = leaving.stream()
                    .filter(click -> QuarterHours.of(click.time()) == QuarterHours.of(edge))
                    .map(click -> click.visit().visitor())
                    .distinct()
                    .toList();
            if (edge % QuarterHours.MILLIS != 0 && !visitors.isEmpty()) {
                restoreAll(staying(wanted)
                        .add(
                                " AND quarter = ? AND visitor IN ? LIMIT 1 BY visitor, domain_id, code",
                                QuarterHours.of(edge),
                                visitors));
            }
        }
    }

    private ClickHouseQuery staying(Wanted wanted) {
        return select(wanted, ClickFilter.CLICKS)
                .add(
                        " AND NOT (id >= ? AND id < ? AND " + IN_NETWORK + ")",
                        ClickIds.firstAt(Math.max(0, wanted.filter().from().toEpochMilli())),
                        ClickIds.firstAt(wanted.filter().to().toEpochMilli()),
                        wanted.network());
    }

    private void restoreAll(ClickHouseQuery query) {
        mysql.restore(log.page(query, ClickHouseLog.ROWS_PER_PAGE).rows());
    }

    private ClickHouseQuery select(Wanted wanted, ClickFilter filter) {
        return log.select(ClickScope.ofWorkspace(wanted.workspaceId()), filter);
    }
}
