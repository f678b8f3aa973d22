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
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Lists links newest first.
 *
 * <p>A workspace's links are spread over every shard, and most filters have no index, so the search goes down the
 * shards' indexes side by side, one window of time after another. It asks each shard for its Nth entry past the cursor.
 * The newest answer ends the window: no shard has more than N entries in it, so its cost is bounded however few of
 * them match. The matches in the window are merged, and the cursor moves to the last one used, or to the window's end.
 * A link's position never changes, so no link is met twice and none that existed at the start is missed.
 */
@Component
public final class LinkSearch {
    private static final int WALK_STEP = 2_000;
    private static final int MAX_DEPTH = 256;
    private static final int LINKS_A_READ = 500;

    private static final long PAGE_BYTES = 8 << 20;
    private static final Duration COUNT_TIMEOUT = Duration.ofSeconds(10);

    private final LinkSearchStore store;
    private final Servers servers;
    private final LinkReader reader;
    private final Domains domains;
    private final SearchSettings settings;
    private final Clock clock;

    /** @param exact false if the count ran out of time, so that there are at least this many */
    public record Count(long links, boolean exact) {}

    /** The links of a page, which is full at its limit of links or of bytes. */
    private static final class Found {
        final List<Link> links = new ArrayList<>();
        private final int limit;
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
            LinkSearchStore store,
            Servers servers,
            LinkReader reader,
            Domains domains,
            SearchSettings settings,
            Clock clock) {
        this.store = store;
        this.servers = servers;
        this.reader = reader;
        this.domains = domains;
        this.settings = settings;
        this.clock = clock;
    }

    /** Hands over every link that matches, a few thousand at a time and never none. */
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

    public Count count(LinkFilter filter) {
        long deadline = System.nanoTime() + COUNT_TIMEOUT.toNanos();
        long links = 0;
        String cursor = null;
        do {
            Page<Link> page = page(filter, cursor, WALK_STEP);
            links += page.items().size();
            cursor = page.nextCursor();
        } while (cursor != null && System.nanoTime() - deadline < 0);
        return new Count(links, cursor == null);
    }

    /** Whether a link that the filter found, and that has changed since, still matches it. */
    public boolean stillMatches(LinkFilter filter, Link link) {
        if (!filter.accepts(link, clock.instant(), domains.directory())) {
            return false;
        }
        return filter.clicked() == null
                || filter.clicked()
                        == (ClickTotals.read(servers, List.of(link.key()))
                                        .getOrDefault(link.key(), ClickTotals.NONE)
                                        .clicks()
                                > 0);
    }

    /** Up to {@code limit} links; fewer, and a cursor, when the budget ran out first or the links are very large. */
    public Page<Link> page(LinkFilter filter, @Nullable String cursor, int limit) {
        ListPosition after = cursor == null || cursor.isEmpty() ? null : ListPosition.ofCursor(cursor);
        Found found = new Found(limit);
        if (filter.groupIds() != null && filter.groupIds().isEmpty()) {
            return new Page<>(List.of(), null);
        }
        long deadline = System.nanoTime() + settings.timeBudget().toNanos();
        int scanned = 0;
        do {
            int depth = depth(found.room(), found.links.size(), scanned);
            scanned += depth * Shards.COUNT;
            ListPosition end = windowEnd(filter, after, depth);
            List<ListPosition> candidates = candidates(filter, after, end);
            int used = collect(filter, candidates, found);
            after = used < candidates.size() ? candidates.get(used - 1) : end;
        } while (after != null
                && found.room() > 0
                && scanned < settings.scanBudget()
                && System.nanoTime() - deadline < 0);
        return new Page<>(found.links, after == null ? null : after.cursor());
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

    /** Null if no shard has that many entries left. */
    private @Nullable ListPosition windowEnd(LinkFilter filter, @Nullable ListPosition after, int depth) {
        String nth = " ORDER BY created_at DESC, domain_id DESC, code DESC LIMIT " + (depth - 1) + ", 1";
        return store.positions(new LinkQuery(filter, after), nth)
                .min(ListPosition.NEWEST_FIRST)
                .orElse(null);
    }

    private List<ListPosition> candidates(LinkFilter filter, @Nullable ListPosition after, @Nullable ListPosition end) {
        LinkQuery conditions =
                new LinkQuery(filter, after).downTo(end).matching(filter, clock.millis(), domains.directory());
        return store.positions(conditions, "").sorted(ListPosition.NEWEST_FIRST).toList();
    }

    /** Adds those of the candidates that match, until the page is full. Returns how many it looked at. */
    private int collect(LinkFilter filter, List<ListPosition> candidates, Found found) {
        Instant now = clock.instant();
        Directory directory = domains.directory();
        int used = 0;
        while (used < candidates.size() && found.room() > 0) {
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
