package io.linkshard.create.analytics.clickhouse;

import static java.util.stream.Collectors.groupingBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickCounts;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.CopiedClickStore;
import io.linkshard.create.analytics.store.CountQuery;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.analytics.store.MySqlClickReader;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Primary;
import org.springframework.stereotype.Component;

/**
 * Reads the click log from ClickHouse once that has all of it, and from MySQL until then or without it. A report that the
 * sums can answer always comes from them.
 */
@Component
@Primary
final class ClickHouseReader implements ClickReader {
    /** A link with no more visits than this is read together with others. */
    private static final int FEW_VISITS = 20;

    private final ClickHouseSettings settings;
    private final ClickHouseLog log;
    private final ClickHouseCounter counter;
    private final MySqlClickReader mysql;
    private final ClickCopyStore copies;
    private final CopiedClickStore links;

    ClickHouseReader(
            ClickHouseSettings settings,
            ClickHouseLog log,
            ClickHouseCounter counter,
            MySqlClickReader mysql,
            ClickCopyStore copies,
            CopiedClickStore links) {
        this.settings = settings;
        this.log = log;
        this.counter = counter;
        this.mysql = mysql;
        this.copies = copies;
        this.links = links;
    }

    @Override
    public ClickCounts count(ClickScope scope, CountQuery query) {
        ClickCopyStore.Copy copy = MySqlClickReader.isSummed(scope, query) ? null : completeCopy(scope.shards());
        if (copy == null) {
            return mysql.count(scope, query);
        }
        return counter.count(
                withWorkspace(scope),
                query,
                copy.countedUntil() > 0 ? Instant.ofEpochMilli(copy.countedUntil()) : null,
                () -> completeFrom(scope, query.from(), query.to()));
    }

    @Override
    public Page<LoggedClick> page(LinkKey link, ClickFilter filter, @Nullable String cursor, int limit) {
        if (completeCopy(List.of(link.shard())) == null) {
            return mysql.page(link, filter, cursor, limit);
        }
        ClickIds.checkCursor(cursor);
        ClickHouseLog.Rows page = pageOf(
                withWorkspace(ClickScope.ofLink(link)),
                filter,
                cursor == null || cursor.isEmpty() ? null : ClickIds.parse(cursor),
                limit);
        return new Page<>(
                page.logged(), page.more() ? ClickIds.format(page.last().id()) : null);
    }

    @Override
    public <T> void forEach(
            List<T> items, Function<T, LinkKey> keyOf, ClickFilter filter, BiConsumer<T, LoggedClick> handler) {
        if (completeCopy(items.stream()
                        .map(item -> keyOf.apply(item).shard())
                        .distinct()
                        .toList())
                == null) {
            mysql.forEach(items, keyOf, filter, handler);
            return;
        }
        Map<LinkKey, Long> workspaces =
                links.workspacesOfVisited(items.stream().map(keyOf).toList());
        for (List<T> some : ClickHouseLog.inQueries(items.stream()
                .filter(item -> workspaces.containsKey(keyOf.apply(item)))
                .toList())) {
            Map<LinkKey, List<LoggedClick>> quiet =
                    readQuietLinks(some.stream().map(keyOf).toList(), workspaces, filter);
            for (T item : some) {
                LinkKey link = keyOf.apply(item);
                List<LoggedClick> clicks = quiet.get(link);
                if (clicks != null) {
                    clicks.forEach(click -> handler.accept(item, click));
                } else {
                    readBusyLink(
                            ClickHouseLog.scopeOf(workspaces.getOrDefault(link, 0L), link),
                            filter,
                            click -> handler.accept(item, click));
                }
            }
        }
    }

    @Override
    public void walk(ClickScope scope, ClickFilter filter, Consumer<List<LoggedClick>> handler) {
        if (completeCopy(scope.shards()) == null) {
            mysql.walk(scope, filter, handler);
        } else {
            log.walk(withWorkspace(scope), filter, page -> handler.accept(page.logged()));
        }
    }

    @Override
    public @Nullable Instant completeFrom(ClickScope scope, Instant from, Instant to) {
        ClickCopyStore.Copy copy = completeCopy(scope.shards());
        return copy == null
                ? mysql.completeFrom(scope, from, to)
                : mysql.completeFrom(scope, from, to, copy.removedUntil());
    }

    private ClickCopyStore.@Nullable Copy completeCopy(List<Integer> shards) {
        return settings.isSet()
                ? copies.find(shards).filter(ClickCopyStore.Copy::complete).orElse(null)
                : null;
    }

    private ClickScope withWorkspace(ClickScope scope) {
        LinkKey link = scope.link();
        return link == null
                ? scope
                : ClickHouseLog.scopeOf(links.workspacesOfVisited(List.of(link)).getOrDefault(link, 0L), link);
    }

    private ClickHouseLog.Rows pageOf(ClickScope link, ClickFilter filter, byte @Nullable [] before, int limit) {
        ClickHouseQuery query = log.select(link, filter);
        if (before != null) {
            query.add(" AND quarter <= ? AND id < ?", ClickIds.time(before) / QuarterHours.MILLIS, before);
        }
        return log.page(query.add(ClickHouseLog.NEWEST_FIRST), limit);
    }

    private void readBusyLink(ClickScope link, ClickFilter filter, Consumer<LoggedClick> handler) {
        ClickHouseLog.Rows page = null;
        while (page == null || page.more()) {
            page = pageOf(link, filter, page == null ? null : page.last().id(), ClickHouseLog.ROWS_PER_PAGE);
            page.logged().forEach(handler);
        }
    }

    /** The visits of the links that have few, or none. Other links are left out. */
    private Map<LinkKey, List<LoggedClick>> readQuietLinks(
            List<LinkKey> keys, Map<LinkKey, Long> workspaces, ClickFilter filter) {
        Map<LinkKey, List<LoggedClick>> quiet = new HashMap<>();
        keys.stream()
                .collect(groupingBy(key -> workspaces.getOrDefault(key, 0L)))
                .forEach((workspace, some) -> {
                    ClickHouseLog.Rows page = log.page(
                            log.select(ClickScope.ofWorkspace(workspace), filter)
                                    .add(
                                            " AND (domain_id, code) IN ?" + ClickHouseLog.NEWEST_FIRST
                                                    + " LIMIT ? BY domain_id, code",
                                            some,
                                            FEW_VISITS + 1),
                            ClickHouseLog.ROWS_PER_PAGE);
                    if (!page.more()) {
                        some.forEach(link -> quiet.put(link, List.of()));
                        quiet.putAll(page.logged().stream().collect(groupingBy(LoggedClick::link)));
                    }
                });
        quiet.values().removeIf(clicks -> clicks.size() > FEW_VISITS);
        return quiet;
    }
}
