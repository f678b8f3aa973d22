package io.linkshard.create.link.search;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.link.store.ConversionTotals;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.Futures;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.web.Page;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts a filter's links and their clicks. MySQL adds up those that it can judge, and the doubtful ones are read. */
@Component
public final class LinkCounter {
    public static final int MAX_ROWS = 1_000;
    /** More than {@link #MAX_ROWS}, since MySQL tells apart each set of tags and each way to escape a value. */
    private static final int MAX_ROWS_A_SHARD = 100_000;
    /** For a search by words, which has to read every link that it counts. */
    private static final Duration WORDS_TIMEOUT = Duration.ofSeconds(10);

    /** MySQL gives a statement one core. More would let a workspace's reports take most of the pool. */
    private static final int SHARDS_AT_ONCE = 3;

    private final Executor threads = Executors.newCachedThreadPool(PeriodicTask.daemons("link-sums"));
    private final SearchPlanner planner;
    private final LinkSearchStore store;
    private final LinkSearch search;
    private final Groups groups;
    private final Servers servers;
    private final ConvertedLinkStore converted;

    /** @param exact false if a search by words ran out of time, so that there are at least this many */
    public record Count(long links, boolean exact) {}

    /** The sums so far. The empty value is for links that have none. */
    private static final class Sums {
        final Map<String, LinkTotals> byValue = new HashMap<>();
        LinkTotals all = LinkTotals.NONE;
        boolean exact = true;
        private final int maxValues;

        Sums(int maxValues) {
            this.maxValues = maxValues;
        }

        void add(List<String> values, LinkTotals totals) {
            all = all.plus(totals);
            (values.isEmpty() ? List.of("") : values).forEach(value -> byValue.merge(value, totals, LinkTotals::plus));
            if (byValue.size() > maxValues) {
                throw ApiException.invalid("by", Message.of("search.too-many-values", maxValues));
            }
        }
    }

    LinkCounter(
            SearchPlanner planner,
            LinkSearchStore store,
            LinkSearch search,
            Groups groups,
            Servers servers,
            ConvertedLinkStore converted) {
        this.converted = converted;
        this.planner = planner;
        this.store = store;
        this.search = search;
        this.groups = groups;
        this.servers = servers;
    }

    public Count count(LinkFilter filter) {
        Sums sums = sum(filter, null, false, 1);
        return new Count(sums.all.links(), sums.exact);
    }

    public CampaignReport report(LinkFilter filter, @Nullable Breakdown by) {
        Sums sums = sum(filter, by, true, MAX_ROWS);
        Map<String, LinkTotals> named = new TreeMap<>();
        if (by != null) {
            sums.byValue.forEach((value, totals) -> named.merge(
                    by == Breakdown.GROUP ? groups.nameOf(Long.parseLong(value)) : value, totals, LinkTotals::plus));
        }
        List<CampaignReport.CampaignRow> rows = named.entrySet().stream()
                .map(row -> new CampaignReport.CampaignRow(
                        row.getKey().isEmpty() ? null : row.getKey(),
                        row.getValue().links(),
                        row.getValue().clickedLinks(),
                        row.getValue().clickRate(),
                        row.getValue().repeatLinks(),
                        row.getValue().clicks(),
                        row.getValue().conversions().converted(),
                        row.getValue().conversions().rate(row.getValue().links()),
                        row.getValue().conversions().conversions(),
                        row.getValue().conversions().revenue()))
                .sorted(Comparator.comparingLong(CampaignReport.CampaignRow::clickedLinks)
                        .thenComparingLong(CampaignReport.CampaignRow::links)
                        .reversed())
                .toList();
        LinkTotals all = sums.all;
        return new CampaignReport(
                all.links(),
                all.clickedLinks(),
                all.clickRate(),
                all.repeatLinks(),
                all.clicks(),
                all.conversions().converted(),
                all.conversions().rate(all.links()),
                all.conversions().conversions(),
                all.conversions().revenue(),
                sums.exact,
                rows);
    }

    /** How many links each tag has, from the links themselves. */
    Map<String, LinkTotals> byTag(long workspaceId) {
        return sum(LinkFilter.all(workspaceId), Breakdown.TAG, false, Integer.MAX_VALUE).byValue;
    }

    private Sums sum(LinkFilter filter, @Nullable Breakdown by, boolean withClicks, int maxValues) {
        Sums sums = new Sums(maxValues);
        if (filter.findsNothing()) {
            return sums;
        }
        LinkConditions conditions = planner.conditions(filter);
        if (by != null && by != Breakdown.GROUP) {
            conditions.doubtArchived();
        }
        if (!filter.words().isEmpty() || sumInMysql(conditions, by, withClicks, sums)) {
            conditions.keepDoubtfulOnly();
            sumByReading(conditions, by, withClicks, sums);
        }
        return sums;
    }

    /** Returns whether any link was doubtful. */
    private boolean sumInMysql(LinkConditions conditions, @Nullable Breakdown by, boolean withClicks, Sums sums) {
        IndexScan scan = planner.forSum(conditions);
        Set<Integer> withConversions = withClicks ? converted.shardsOf(conditions.filter.workspaceId()) : Set.of();
        boolean doubtful = false;
        Iterator<Integer> shards = Shards.all().iterator();
        Deque<CompletableFuture<List<LinkSearchStore.Sum>>> running = new ArrayDeque<>();
        while (shards.hasNext() || !running.isEmpty()) {
            while (shards.hasNext() && running.size() < SHARDS_AT_ONCE) {
                int shard = shards.next();
                running.add(CompletableFuture.supplyAsync(
                        () -> {
                            List<LinkSearchStore.Sum> rows =
                                    store.sum(shard, conditions, scan, by, withClicks, MAX_ROWS_A_SHARD);
                            if (rows.size() == MAX_ROWS_A_SHARD) {
                                throw ApiException.invalid("by", Message.of("search.too-many-values", MAX_ROWS));
                            }
                            long links = rows.stream()
                                    .mapToLong(row -> row.totals().links())
                                    .sum();
                            return links > 0 && withConversions.contains(shard)
                                    ? Stream.concat(
                                                    rows.stream(),
                                                    converted.sum(shard, conditions, scan, by, links).stream())
                                            .toList()
                                    : rows;
                        },
                        threads));
            }
            for (LinkSearchStore.Sum row : resultOf(running.remove())) {
                String column = row.column();
                if (column == null) {
                    doubtful = true;
                } else {
                    sums.add(by == null ? List.of() : by.valuesOf(column), row.totals());
                }
            }
        }
        return doubtful;
    }

    private static <T> T resultOf(CompletableFuture<T> query) {
        try {
            return query.join();
        } catch (CompletionException e) {
            throw Futures.unwrap(e);
        }
    }

    private void sumByReading(LinkConditions conditions, @Nullable Breakdown by, boolean withClicks, Sums sums) {
        long deadline = System.nanoTime() + WORDS_TIMEOUT.toNanos();
        String cursor = null;
        do {
            Page<Link> page = search.page(conditions, LinkOrder.NEWEST_FIRST, cursor, LinkSearch.WALK_STEP);
            List<LinkKey> keys =
                    withClicks ? page.items().stream().map(Link::key).toList() : List.of();
            Map<LinkKey, ClickTotals> clicks = ClickTotals.read(servers, keys);
            Map<LinkKey, ConversionTotals> conversions = ConversionTotals.read(servers, keys);
            for (Link link : page.items()) {
                sums.add(
                        by == null ? List.of() : by.valuesOf(link),
                        LinkTotals.ofOne(
                                clicks.getOrDefault(link.key(), ClickTotals.NONE)
                                        .clicks(),
                                conversions.getOrDefault(link.key(), ConversionTotals.NONE)));
            }
            cursor = page.nextCursor();
        } while (cursor != null && (conditions.filter.words().isEmpty() || System.nanoTime() - deadline < 0));
        sums.exact = cursor == null;
    }
}
