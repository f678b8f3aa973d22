package io.linkshard.create.analytics.scanner;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickMoveStore;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.RecentClick;
import io.linkshard.create.analytics.store.RecentClickStore;
import io.linkshard.create.analytics.store.RecentClickStore.Batch;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Checks new clicks together with those of the seconds around them, and moves the scanners' to the bots.
 *
 * <p>It keeps nothing between rounds, and goes by the clicks' own times, so a backlog gets the verdicts that live
 * traffic would. Clicks are marked as checked only after the moves. A crash repeats the round, and a repeated move
 * changes nothing.
 */
@Component
final class ScannerCheckJob implements Job {
    private static final int BATCHES_PER_ROUND = 200;
    private static final int LINKS_PER_QUERY = 2000;

    /** How long clicks stay as evidence for others that come late, such as from a node's spool. */
    private static final Duration KEPT = Duration.ofMinutes(1);

    private final Servers servers;
    private final ClickMoveStore moves;
    private final ClickProgressStore progress;
    private final ScannerCheckStore settings;
    private final Clock clock;
    private final Counter moved;

    ScannerCheckJob(
            Servers servers,
            ClickMoveStore moves,
            ClickProgressStore progress,
            ScannerCheckStore settings,
            Clock clock,
            MeterRegistry meters) {
        this.servers = servers;
        this.moves = moves;
        this.progress = progress;
        this.settings = settings;
        this.clock = clock;
        moved = Counter.builder("link.clicks.scanners")
                .description("Clicks that were moved to the bots for their behaviour")
                .register(meters);
    }

    @Override
    public String name() {
        return "scanner-check";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(5);
    }

    @Override
    public void run(boolean requested) {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            List<Server> up = servers.all().stream().filter(Server::up).toList();
            more = checkRound(up);
            if (up.size() == servers.all().size()) {
                deleteOld();
            }
        }
    }

    /** Returns whether more clicks may be waiting. */
    private boolean checkRound(List<Server> up) {
        Map<Server, List<Batch>> unchecked = new HashMap<>();
        up.forEach(server -> unchecked.put(server, RecentClickStore.unchecked(server, BATCHES_PER_ROUND)));
        if (unchecked.values().stream().allMatch(List::isEmpty)) {
            return false;
        }
        new BurstReader(unchecked, BurstReader.MAX_CLICKS).forEachBusySource(this::check);
        unchecked.forEach((server, batches) -> {
            if (!batches.isEmpty()) {
                RecentClickStore.markChecked(server, batches, clock.millis());
            }
        });
        return unchecked.values().stream().anyMatch(batches -> batches.size() == BATCHES_PER_ROUND);
    }

    /** For clicks of one workspace and one network. */
    private void check(List<RecentClick> clicks) {
        boolean hosting = HostingNetworks.contains(clicks.get(0).network());
        // Nearly all busy networks are people, and are let go before MySQL is asked about their links.
        Map<LinkKey, Long> visits =
                clicks.stream().collect(Collectors.groupingBy(RecentClick::link, Collectors.counting()));
        Set<LinkKey> personal = new HashSet<>(visits.keySet());
        personal.removeIf(link -> visits.getOrDefault(link, 0L) > ScannerRules.MAX_CLICKS_OF_PERSONAL_LINK);
        if (ScannerRules.scanners(clicks, hosting, personal::contains).isEmpty()
                || !settings.isEnabled(clicks.get(0).workspace())) {
            return;
        }
        removeShared(personal);
        moved.increment(moves.setApartAsScanners(ScannerRules.scanners(clicks, hosting, personal::contains).stream()
                .map(RecentClick::ref)
                .toList()));
    }

    private void removeShared(Set<LinkKey> links) {
        List<LinkKey> all = new ArrayList<>(links);
        for (int from = 0; from < all.size(); from += LINKS_PER_QUERY) {
            ClickTotals.read(servers, all.subList(from, Math.min(all.size(), from + LINKS_PER_QUERY)))
                    .forEach((link, totals) -> {
                        if (totals.clicks() > ScannerRules.MAX_CLICKS_OF_PERSONAL_LINK) {
                            links.remove(link);
                        }
                    });
        }
    }

    /** One consumer may be far behind another, so clicks stay until all have passed them. */
    private void deleteOld() {
        Instant counted = progress.countedUntil(TallyScope.ofWorkspace(0));
        if (counted != null) {
            for (Server server : servers.all()) {
                RecentClickStore.delete(
                        server,
                        clock.millis() - KEPT.toMillis(),
                        counted.minus(KEPT).toEpochMilli());
            }
        }
    }
}
