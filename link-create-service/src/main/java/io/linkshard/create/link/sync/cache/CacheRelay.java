package io.linkshard.create.link.sync.cache;

import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.cache.ShardState;
import io.linkshard.common.code.Shards;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardCounters;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Applies the change log to Redis. Every API instance runs it, since repeats do no harm, and each MySQL server has a
 * thread of its own, so that a hung one stops no other's leases.
 */
@Component
@InRole(ServiceRole.API)
final class CacheRelay implements SmartLifecycle {
    private static final Duration INTERVAL = Duration.ofMillis(400);

    private final List<ShardRelay> shards;
    private final List<PeriodicTask> tasks = new ArrayList<>();
    private final MysqlStartup storage;
    private volatile boolean running;

    CacheRelay(
            Servers servers,
            MysqlStartup storage,
            CacheWriter writer,
            ChangeLogStore log,
            CachedLinks links,
            Installation installation,
            Domains domains,
            Clock clock,
            MeterRegistry meters) {
        this.storage = storage;
        shards = Shards.all().stream()
                .map(shard -> new ShardRelay(shard, writer, log, links, installation, clock))
                .toList();
        for (Server server : servers.all()) {
            tasks.add(new PeriodicTask("relay-" + server.name(), () -> relay(server)));
        }
        DirectoryPublisher publisher = new DirectoryPublisher(writer, domains);
        tasks.add(new PeriodicTask("relay-directory", () -> {
            if (storage.ready()) {
                publisher.refresh(states().mapToLong(ShardState::generation).sum());
            }
        }));

        Gauge.builder(
                        "link.changelog.lag",
                        () -> shards.stream().mapToLong(ShardRelay::lag).sum())
                .description("Changes that Redis does not have yet")
                .register(meters);
        Gauge.builder(
                        "link.filter.trusted.shards",
                        () -> states().filter(ShardState::trusted).count())
                .description("Shards, of 63, whose filter is known to be complete")
                .register(meters);
        Gauge.builder(
                        "link.filter.fill.ratio",
                        () -> states().filter(state -> state.bits() > 0)
                                .mapToDouble(state -> (double) state.count() / (double) state.capacity())
                                .max()
                                .orElse(0))
                .description("The fullest filter's links over its capacity")
                .register(meters);
        Gauge.builder(
                        "link.filter.size",
                        () -> states().mapToLong(ShardState::bits).sum() / 8)
                .baseUnit("bytes")
                .register(meters);
    }

    private Stream<ShardState> states() {
        return shards.stream().map(ShardRelay::state).filter(Objects::nonNull);
    }

    /** Shards that are behind take turns for a while, so that one long replay lets no other lease lapse. */
    private void relay(Server server) {
        long deadline = System.nanoTime() + INTERVAL.toNanos();
        ShardCounters counters = server.counters();
        if (counters == null || !storage.ready()) {
            return;
        }
        long read = counters.startedNanos();
        CompletableFuture.allOf(counters.shards().stream()
                        .map(counter -> shards.get(counter.shard()).renew(counter, read))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        List<ShardCounters.Counter> behind = new ArrayList<>(counters.shards());
        RuntimeException failure = null;
        do {
            for (ShardCounters.Counter counter : List.copyOf(behind)) {
                try {
                    if (!shards.get(counter.shard()).step(counter, read)) {
                        behind.remove(counter);
                    }
                } catch (RuntimeException e) {
                    // What is wrong with one shard must not keep the others from catching up.
                    behind.remove(counter);
                    if (System.nanoTime() - deadline > 0) {
                        throw e;
                    }
                    failure = e;
                }
            }
        } while (!behind.isEmpty() && System.nanoTime() - deadline < 0);
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void start() {
        running = true;
        tasks.forEach(task -> task.start(INTERVAL));
    }

    @Override
    public void stop() {
        running = false;
        tasks.forEach(PeriodicTask::close);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return 1;
    }
}
