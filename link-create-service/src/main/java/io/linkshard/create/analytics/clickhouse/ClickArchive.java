package io.linkshard.create.analytics.clickhouse;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickLogSettings;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.CopiedClick;
import io.linkshard.create.analytics.store.CopiedClickStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * The visits that MySQL has left to ClickHouse, for what looks one up, erases it or removes it. A visit is only ever changed
 * in MySQL, so an old one is put back there first. While ClickHouse is off, nothing here finds or does anything.
 */
@Component
public final class ClickArchive {
    private static final ClickFilter EVERYTHING = ClickFilter.CLICKS.withKind(ClickFilter.Kind.ALL);

    private static final Duration LONGEST_REWRITE = Duration.ofHours(1);

    private final ClickHouseSettings settings;
    private final ClickLogSettings retention;
    private final ClickHouse server;
    private final ClickHouseLog log;
    private final ClickCopyStore copies;
    private final CopiedClickStore mysql;
    private final ClickProgressStore progress;
    private final Clock clock;

    ClickArchive(
            ClickHouseSettings settings,
            ClickLogSettings retention,
            ClickHouse server,
            ClickHouseLog log,
            ClickCopyStore copies,
            CopiedClickStore mysql,
            ClickProgressStore progress,
            Clock clock) {
        this.settings = settings;
        this.retention = retention;
        this.server = server;
        this.log = log;
        this.copies = copies;
        this.mysql = mysql;
        this.progress = progress;
        this.clock = clock;
    }

    /** ClickHouse is asked only about a time that MySQL has given up. */
    public Optional<ParsedClick> byId(long workspaceId, byte[] id) {
        long time = ClickIds.time(id);
        if (time > progress.removedUntil(TallyScope.ofWorkspace(workspaceId))
                || forOldVisits(TallyScope.ofWorkspace(workspaceId)).isEmpty()) {
            return Optional.empty();
        }
        ClickFilter then =
                new ClickFilter(Instant.ofEpochMilli(time), Instant.ofEpochMilli(time + 1), ClickFilter.Kind.ALL);
        return clicks(log.select(ClickScope.ofWorkspace(workspaceId), then).add(" AND id = ?", (Object) id), 1).stream()
                .findAny();
    }

    /** The last clicks of people on a link before this time, newest first, among those that MySQL has given up. */
    public List<ParsedClick> lastBefore(LinkKey link, Instant time, int limit) {
        if (forOldVisits(TallyScope.ofLink(link)).isEmpty()) {
            return List.of();
        }
        long end = Math.min(time.toEpochMilli(), progress.removedUntil(TallyScope.ofLink(link)) + 1);
        return mysql.workspaceIfClickedBefore(link, end)
                .map(workspace -> clicks(
                        log.select(
                                        ClickHouseLog.scopeOf(workspace, link),
                                        new ClickFilter(
                                                Instant.EPOCH, Instant.ofEpochMilli(end), ClickFilter.Kind.CLICK))
                                .add(ClickHouseLog.NEWEST_FIRST),
                        limit))
                .orElse(List.of());
    }

    /** Whether no visit to these links from before this time is still on its way to ClickHouse. */
    public boolean isCopied(List<LinkKey> links, Instant time) {
        return copies.find(shardsOf(links))
                .map(copy -> copy.complete() && copy.countedUntil() >= time.toEpochMilli())
                .orElse(true);
    }

    /** Puts all of a link's visits back into MySQL, has them changed there, and leaves no earlier version in ClickHouse. */
    public void rewrite(long workspaceId, List<LinkKey> links, Consumer<LinkKey> change) {
        Map<LinkKey, Long> versions = new HashMap<>();
        for (LinkKey link : links) {
            List<Integer> shard = List.of(link.shard());
            boolean restored = isComplete(shard);
            if (restored) {
                copies.hold(shard);
                log.walk(ClickHouseLog.scopeOf(workspaceId, link), EVERYTHING, page -> {
                    mysql.restore(page.rows());
                    copies.hold(shard);
                });
            }
            change.accept(link);
            copies.find(shard).ifPresent(copy -> {
                if (!restored) {
                    // It has been switched on meanwhile, and the first copy may have read the old rows.
                    throw ApiException.unavailable();
                }
                versions.put(link, mysql.currentVersion(link.shard()));
                copyAgain(link, copy.removedUntil());
            });
        }
        Instant changedAt = clock.instant();
        for (List<LinkKey> some : ClickHouseLog.inQueries(List.copyOf(versions.keySet()))) {
            // The job may have read a row before the change, and not have inserted it yet.
            await(() -> isCopied(some, changedAt));
            server.execute(olderVersions(
                    "ALTER TABLE " + settings.storedClicks() + settings.onCluster() + " DELETE",
                    workspaceId,
                    some,
                    versions));
            // ClickHouse rewrites whole parts for it in the background, which can take far longer than a statement may.
            await(() -> server.list(
                            olderVersions("SELECT 1 FROM " + settings.clicks(), workspaceId, some, versions)
                                    .add(" LIMIT 1"),
                            row -> true)
                    .isEmpty());
        }
    }

    /** Goes by how far ClickHouse has come, so MySQL gives up nothing more while that is stuck. 0 for nothing. */
    public long needlessInMySqlBefore(int shard) {
        return copies.find(List.of(shard))
                .filter(copy -> settings.isSet() && copy.complete())
                .map(copy -> copy.countedUntil() - settings.mysqlRetention().toMillis())
                .orElse(0L);
    }

    /** Drops the days that are wholly past their retention. Reports are told first. */
    public void expire() {
        if (copies.find(Shards.all()).isEmpty()) {
            return;
        }
        long until = expiredUntil();
        copies.markRemoved(until);
        ClickHouseQuery days = new ClickHouseQuery(
                "SELECT DISTINCT _partition_id FROM " + settings.clicks() + " WHERE quarter <= ?",
                QuarterHours.of(until));
        for (String day : server.list(days, row -> row.getString(1))) {
            server.execute(new ClickHouseQuery(
                    "ALTER TABLE " + settings.storedClicks() + settings.onCluster()
                            + " DROP PARTITION ID ? SETTINGS max_partition_size_to_drop = 0",
                    day));
        }
    }

    /**
     * The copy, if it has visits that MySQL has given up.
     *
     * @throws ApiException as "unavailable" if it has some and is being filled again
     */
    Optional<ClickCopyStore.Copy> forOldVisits(TallyScope scope) {
        Optional<ClickCopyStore.Copy> found = copies.find(
                        scope.link() == null
                                ? Shards.all()
                                : List.of(scope.link().shard()))
                .filter(copy -> progress.removedUntil(scope) > copy.removedUntil());
        if (found.isPresent() && !found.get().complete()) {
            throw ApiException.unavailable();
        }
        return found;
    }

    /** The last millisecond of the last day that is wholly past its retention. */
    long expiredUntil() {
        return Math.max(
                0,
                clock.instant()
                                .minus(retention.clickRetention())
                                .truncatedTo(ChronoUnit.DAYS)
                                .toEpochMilli()
                        - 1);
    }

    private void await(BooleanSupplier condition) {
        Instant deadline = clock.instant().plus(LONGEST_REWRITE);
        while (!condition.getAsBoolean()) {
            if (Thread.currentThread().isInterrupted() || clock.instant().isAfter(deadline)) {
                throw ApiException.unavailable();
            }
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
    }

    private static ClickHouseQuery olderVersions(
            String start, long workspaceId, List<LinkKey> links, Map<LinkKey, Long> versions) {
        ClickHouseQuery query = new ClickHouseQuery(start + " WHERE workspace_id = ? AND (false", workspaceId);
        links.forEach(link -> query.add(
                " OR domain_id = ? AND code = ? AND version < ?",
                link.domainId(),
                link.code().value(),
                requireNonNull(versions.get(link))));
        return query.add(")");
    }

    private void copyAgain(LinkKey link, long removedUntil) {
        ClickHouseWriter writer = new ClickHouseWriter(server, removedUntil);
        for (List<CopiedClick> page = mysql.after(link, new byte[0]);
                !page.isEmpty();
                page = mysql.after(link, page.get(page.size() - 1).click().id())) {
            writer.add(page);
            copies.hold(List.of(link.shard()));
        }
        writer.flush();
    }

    private List<ParsedClick> clicks(ClickHouseQuery query, int limit) {
        return log.page(query, limit).rows().stream().map(CopiedClick::click).toList();
    }

    private boolean isComplete(List<Integer> shards) {
        return copies.find(shards).filter(ClickCopyStore.Copy::complete).isPresent();
    }

    private static List<Integer> shardsOf(List<LinkKey> links) {
        return links.stream().map(LinkKey::shard).distinct().toList();
    }
}
