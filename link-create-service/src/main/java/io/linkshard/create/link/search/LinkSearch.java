package io.linkshard.create.link.search;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.Directory;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Lists links.
 *
 * <p>A workspace's links are spread over every shard, so the search goes down the shards' indexes side by side, one
 * window after another. The matches in a window are merged, and the cursor moves to the last one used, or to the
 * window's end. The time at which a link was made never changes, so in that order no link is met twice and none that
 * existed at the start is missed.
 */
@Component
public final class LinkSearch {
    static final int WALK_STEP = 2_000;
    private static final int MAX_DEPTH = 256;
    private static final int LINKS_A_READ = 500;
    private static final long PAGE_BYTES = 8 << 20;

    private final SearchPlanner planner;
    private final LinkSearchStore store;
    private final Servers servers;
    private final LinkReader reader;
    private final Domains domains;
    private final SearchSettings settings;
    private final Clock clock;

    /** The links of a page, which is full at its limit of links or of bytes. */
    private static final class Found {
        final List<Link> links = new ArrayList<>();
        final int limit;
        private long bytes;

        Found(int limit) {
            this.limit = limit;
        }

        void add(Link link) {
            links.add(link);
            bytes += link.approximateBytes();
        }

        int room() {
            return bytes < PAGE_BYTES ? limit - links.size() : 0;
        }
    }

    LinkSearch(
            SearchPlanner planner,
            LinkSearchStore store,
            Servers servers,
            LinkReader reader,
            Domains domains,
            SearchSettings settings,
            Clock clock) {
        this.planner = planner;
        this.store = store;
        this.servers = servers;
        this.reader = reader;
        this.domains = domains;
        this.settings = settings;
        this.clock = clock;
    }

    /** Hands over every link that matches, newest first, a few thousand at a time and never none. */
    public void walk(LinkFilter filter, Consumer<List<Link>> each) {
        String cursor = null;
        do {
            Page<Link> page = page(filter, cursor, WALK_STEP);
            if (!page.items().isEmpty()) {
                each.accept(page.items());
            }
            cursor = page.nextCursor();
        } while (cursor != null);
    }

    /** Whether a link that the filter found, and that has changed since, still matches it. */
    public boolean stillMatches(LinkFilter filter, Link link) {
        return filter.accepts(link, clock.instant(), domains.directory())
                && filter.acceptsClicks(ClickTotals.read(servers, List.of(link.key()))
                        .getOrDefault(link.key(), ClickTotals.NONE)
                        .clicks());
    }

    public Page<Link> page(LinkFilter filter, @Nullable String cursor, int limit) {
        return page(filter, LinkOrder.NEWEST_FIRST, cursor, limit);
    }

    /** Up to {@code limit} links; fewer, and a cursor, when the budget ran out first or the links are very large. */
    public Page<Link> page(LinkFilter filter, LinkOrder order, @Nullable String cursor, int limit) {
        return page(planner.conditions(filter), order, cursor, limit);
    }

    Page<Link> page(LinkConditions conditions, LinkOrder order, @Nullable String cursor, int limit) {
        ListPosition after = cursor == null || cursor.isEmpty() ? null : ListPosition.ofCursor(cursor);
        Found found = new Found(limit);
        if (conditions.filter.findsNothing()) {
            return new Page<>(found.links, null);
        }
        for (LinkOrder.Part part : order.parts(conditions.filter)) {
            if (after == null || part.holds(after)) {
                after = fill(found, conditions, part, after);
                if (after != null) {
                    return new Page<>(found.links, after.cursor());
                }
            }
        }
        if (after != null) {
            throw Page.badCursor();
        }
        return new Page<>(found.links, null);
    }

    /** Adds links from one part of the list. Returns where to go on, or null if the part has ended. */
    private @Nullable ListPosition fill(
            Found found, LinkConditions conditions, LinkOrder.Part part, @Nullable ListPosition start) {
        IndexScan scan = planner.forPage(conditions, part.sort(), found.limit);
        long deadline = System.nanoTime() + settings.timeBudget().toNanos();
        ListPosition after = start;
        int scanned = 0;
        do {
            int depth = depth(found.room(), found.links.size(), scanned);
            scanned += depth * Shards.COUNT;
            LinkSearchStore.Window window = store.window(conditions, scan, part, after, depth);
            List<ListPosition> candidates = window.candidates();
            int used = collect(conditions.filter, candidates, found);
            boolean nextPartWaits = found.room() == 0 && used > 0 && part.clicked() != null;
            after = used < candidates.size() || nextPartWaits ? candidates.get(used - 1) : window.end();
        } while (after != null
                && found.room() > 0
                && scanned < settings.scanBudget()
                && System.nanoTime() - deadline < 0);
        return after;
    }

    /**
     * How far down each shard to go for the links still wanted, at the rate they have matched so far. The shard that
     * gets there first ends the window, so it holds nearer 40 times this many links than 63 times.
     */
    private int depth(int wanted, int found, int scanned) {
        long entries = (long) wanted * Math.max(1, scanned / (found + 1));
        int affordable = (settings.scanBudget() - scanned) / Shards.COUNT + 1;
        return (int) Math.min(entries / 40 + 5, Math.min(MAX_DEPTH, affordable));
    }

    /** Adds those of the candidates that match, until the page is full. Returns how many it looked at. */
    private int collect(LinkFilter filter, List<ListPosition> candidates, Found found) {
        Instant now = clock.instant();
        Directory directory = domains.directory();
        int used = 0;
        while (used < candidates.size()) {
            int count = Math.min(LINKS_A_READ, Math.max(used, found.room()));
            List<LinkKey> keys = candidates.subList(used, Math.min(candidates.size(), used + count)).stream()
                    .map(ListPosition::key)
                    .toList();
            for (List<LinkKey> batch : reader.batches(keys)) {
                Map<LinkKey, Link> links = reader.findAll(batch);
                for (LinkKey key : batch) {
                    Link link = links.get(key);
                    used++;
                    if (link != null && reader.retained(link) && filter.accepts(link, now, directory)) {
                        found.add(link);
                    }
                    if (found.room() == 0) {
                        return used;
                    }
                }
            }
        }
        return used;
    }
}
