package io.linkshard.create.link.sync.cache;

import io.linkshard.common.cache.BloomFilter;
import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.cache.ShardState;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Rebuilds, one shard at a time and under traffic, each Bloom filter that is missing, nearly full or old. */
@Component
final class FilterBuilder implements Job {
    private static final int BATCH = 10_000;
    private static final double HEADROOM = 1.5;

    /** A filter is built in memory, and may take a quarter of the heap. One that is too small only errs more often. */
    private static final long MAX_CAPACITY =
            BloomFilter.capacityOf(Runtime.getRuntime().maxMemory() / 4);

    private final FilterSettings settings;
    private final CacheWriter writer;
    private final CachedLinks links;
    private final ChangeLogStore log;
    private final Servers servers;
    private final Installation installation;
    private final Counter rebuilds;

    FilterBuilder(
            FilterSettings settings,
            CacheWriter writer,
            CachedLinks links,
            ChangeLogStore log,
            Servers servers,
            Installation installation,
            MeterRegistry meters) {
        this.settings = settings;
        this.writer = writer;
        this.links = links;
        this.log = log;
        this.servers = servers;
        this.installation = installation;
        rebuilds = meters.counter("link.filter.rebuilds");
    }

    @Override
    public String name() {
        return "filter";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run(boolean requested) {
        List<CompletableFuture<ShardState>> states =
                Shards.all().stream().map(writer::state).toList();
        for (int shard = 0; shard < Shards.COUNT && !Thread.currentThread().isInterrupted(); shard++) {
            ShardState state = states.get(shard).join();
            if (state.epoch() == installation.epoch() && servers.of(shard).up() && (requested || due(state))) {
                rebuild(shard, state);
            }
        }
    }

    private boolean due(ShardState state) {
        return state.bits() == 0
                || (state.shouldGrow() && state.capacity() < MAX_CAPACITY)
                || state.now() - state.builtAt() > settings.rebuildEvery().toMillis();
    }

    private void rebuild(int shard, ShardState state) {
        long position = log.head(shard);
        long expected = state.bits() == 0 ? position : state.count();
        long capacity = Math.max(settings.minCapacity(), (long) ((double) expected * HEADROOM));
        // One more than the cap, so that rounding does not leave the filter just under it and due again.
        BloomFilter filter = new BloomFilter(Math.min(capacity, MAX_CAPACITY + 1));
        List<LinkKey> keys = links.keysAfter(shard, null, BATCH);
        keys.forEach(filter::add);
        while (keys.size() == BATCH) {
            if (Thread.currentThread().isInterrupted()) {
                return;
            }
            keys = links.keysAfter(shard, keys.get(BATCH - 1), BATCH);
            keys.forEach(filter::add);
        }
        // What came during the scan is added here, so that the relay has little to replay while the filter is
        // untrusted.
        List<Change> changes;
        do {
            changes = log.read(shard, position, BATCH);
            if (!changes.isEmpty() && changes.get(0).position() != position + 1) {
                throw new IllegalStateException("The change log was pruned during the scan of shard " + shard);
            }
            changes.stream()
                    .map(Change::key)
                    .filter(key -> !filter.mightContain(key))
                    .forEach(filter::add);
            position += changes.size();
        } while (changes.size() == BATCH);
        writer.install(shard, state.epoch(), position, filter).join();
        rebuilds.increment();
    }
}
