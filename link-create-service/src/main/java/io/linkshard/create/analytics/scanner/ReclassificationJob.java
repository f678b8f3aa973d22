package io.linkshard.create.analytics.scanner;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.clickhouse.NetworkRestorer;
import io.linkshard.create.analytics.scanner.ReclassificationStore.Position;
import io.linkshard.create.analytics.scanner.ReclassificationStore.Running;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickMoveStore;
import io.linkshard.create.analytics.store.ClickRef;
import io.linkshard.create.analytics.store.NetworkClickStore;
import io.linkshard.create.platform.job.Job;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Works through the running reclassifications, a step of each in turn, so that no workspace waits for another's
 * millions. The position is stored after the step's moves. A crash between the two repeats the step, which finds
 * nothing left to move.
 */
@Component
final class ReclassificationJob implements Job {
    static final String NAME = "reclassifications";

    private static final int ROWS_PER_QUERY = 2000;
    private static final int ROWS_PER_STEP = 20_000;
    private static final Duration RETENTION = Duration.ofDays(400);

    private final ReclassificationStore store;
    private final NetworkClickStore clickLog;
    private final NetworkRestorer archive;
    private final ClickMoveStore moves;
    private final Clock clock;

    ReclassificationJob(
            ReclassificationStore store,
            NetworkClickStore clickLog,
            NetworkRestorer archive,
            ClickMoveStore moves,
            Clock clock) {
        this.archive = archive;
        this.store = store;
        this.clickLog = clickLog;
        this.moves = moves;
        this.clock = clock;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    /** One that fails holds up no other, and the next run goes on from its position. */
    @Override
    public void run(boolean requested) {
        Map<Long, RuntimeException> failures = new HashMap<>();
        for (List<Running> due = store.due();
                !due.isEmpty();
                due = store.due().stream()
                        .filter(running -> !failures.containsKey(running.job().id()))
                        .toList()) {
            for (Running running : due) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                try {
                    step(running);
                } catch (RuntimeException e) {
                    failures.put(running.job().id(), e);
                }
            }
        }
        if (!failures.isEmpty()) {
            throw failures.values().iterator().next();
        }
        store.deleteFinishedBefore(clock.instant().minus(RETENTION));
    }

    private void step(Running running) {
        Reclassification job = running.job();
        Cidr network = Cidr.parse(job.network());
        boolean toBots = job.kind().equals("bot");
        List<ClickRef> found = new ArrayList<>();
        Position position = running.position();
        for (int read = 0; read < ROWS_PER_STEP && position.isInMySql(); ) {
            byte[] after = requireNonNullElse(
                    position.afterId(), ClickIds.lastBefore(job.from().toEpochMilli()));
            List<NetworkClickStore.Row> rows =
                    clickLog.page(running.workspaceId(), position.shard(), after, job.to(), ROWS_PER_QUERY);
            rows.stream()
                    .filter(row -> row.kind().equals(toBots ? "click" : "bot"))
                    .filter(row -> job.reason() == null || job.reason().equals(row.reason()))
                    .filter(row -> network.contains(row.network()))
                    .forEach(row -> found.add(row.ref()));
            read += rows.size();
            position = rows.size() < ROWS_PER_QUERY
                    ? new Position(position.shard() + 1, null)
                    : new Position(
                            position.shard(), rows.get(rows.size() - 1).ref().id());
        }
        if (!running.position().isInMySql()) {
            // Last, so that it also finds what left MySQL while the shards were gone through.
            NetworkRestorer.Restored old = archive.restore(
                    new NetworkRestorer.Wanted(
                            running.workspaceId(),
                            job.network(),
                            new ClickFilter(
                                    job.from(), job.to(), toBots ? ClickFilter.Kind.CLICK : ClickFilter.Kind.BOT),
                            job.reason()),
                    position.afterId());
            found.addAll(old.visits());
            position = new Position(position.shard() + (old.afterId() == null ? 1 : 0), old.afterId());
        }
        store.advance(job.id(), position, toBots ? moves.makeBots(found) : moves.makeClicks(found));
    }
}
