package io.linkshard.create.analytics.scanner;

import io.linkshard.create.analytics.store.RecentClick;
import io.linkshard.create.analytics.store.RecentClickStore;
import io.linkshard.create.analytics.store.RecentClickStore.Batch;
import io.linkshard.create.platform.mysql.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Reads the clicks that could be in a burst with some unchecked ones, from all servers, in bounded memory. The first
 * reading only counts. If the busy sources' clicks then do not fit, they are read in halves: by source, and for a single
 * source by time.
 */
final class BurstReader {

    /** Some 25 MB. */
    static final int MAX_CLICKS = 100_000;

    private static final int WINDOW = ScannerRules.WINDOW_MILLIS;

    private final Map<Server, List<Batch>> unchecked;
    private final int maxClicks;
    private final BusySources busy = new BusySources();

    private record Source(long workspace, String network) {}

    /** The sources whose hashes are in one range, during a time. All ends are included. */
    private record Part(long firstSource, long lastSource, long from, long to) {}

    /** @param unchecked for every server that is to be read; not all empty */
    BurstReader(Map<Server, List<Batch>> unchecked, int maxClicks) {
        this.unchecked = unchecked;
        this.maxClicks = maxClicks;
    }

    /** Each list is of one workspace and one network. A click may come more than once. */
    void forEachBusySource(Consumer<List<RecentClick>> handler) {
        List<Batch> batches = unchecked.values().stream().flatMap(List::stream).toList();
        long from = batches.stream().mapToLong(Batch::first).min().orElseThrow() - WINDOW;
        long to = batches.stream().mapToLong(Batch::last).max().orElseThrow() + WINDOW;
        unchecked.forEach((server, ofServer) -> {
            Set<Long> ids = ofServer.stream().map(Batch::id).collect(Collectors.toSet());
            RecentClickStore.Selector countOnly = (batchId, source, time, bare) -> {
                busy.add(source, time, bare, ids.contains(batchId));
                return false;
            };
            RecentClickStore.read(server, from, to, countOnly, click -> {});
        });
        if (busy.any()) {
            read(new Part(Integer.MIN_VALUE, Integer.MAX_VALUE, from, to), handler);
        }
    }

    private void read(Part part, Consumer<List<RecentClick>> handler) {
        Map<Source, List<RecentClick>> sources = new HashMap<>();
        IntSummaryStatistics hashes = new IntSummaryStatistics();
        RecentClickStore.Selector wanted = (batchId, source, time, bare) -> {
            if (source < part.firstSource() || source > part.lastSource() || !busy.isBusy(source, time)) {
                return false;
            }
            hashes.accept(source);
            return hashes.getCount() <= maxClicks;
        };
        for (Server server : unchecked.keySet()) {
            RecentClickStore.read(
                    server,
                    part.from(),
                    part.to(),
                    wanted,
                    click -> sources.computeIfAbsent(
                                    new Source(click.workspace(), click.network()), absent -> new ArrayList<>())
                            .add(click));
        }
        List<Part> halves = hashes.getCount() <= maxClicks ? List.of() : halves(part, hashes.getMin(), hashes.getMax());
        if (halves.isEmpty()) {
            sources.values().forEach(handler);
        }
        sources.clear();
        halves.forEach(half -> read(half, handler));
    }

    /** None for one source's clicks within two windows: what fits of those is all that is checked. */
    private static List<Part> halves(Part part, long firstSource, long lastSource) {
        if (firstSource < lastSource) {
            long middle = Math.floorDiv(firstSource + lastSource, 2);
            return List.of(
                    new Part(firstSource, middle, part.from(), part.to()),
                    new Part(middle + 1, lastSource, part.from(), part.to()));
        }
        if (part.to() - part.from() <= 2 * WINDOW) {
            return List.of();
        }
        // They overlap, so that every window lies whole in one of them.
        long middle = (part.from() + part.to()) / 2;
        return List.of(
                new Part(firstSource, lastSource, part.from(), middle + WINDOW / 2),
                new Part(firstSource, lastSource, middle - WINDOW / 2, part.to()));
    }
}
