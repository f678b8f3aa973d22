package io.linkshard.create.link.sync.cache;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.cache.CacheLayout;
import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.cache.ShardState;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.ShardCounters;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings one shard in Redis up to the log's end, and only then renews its lease. The position is Redis's own, kept with
 * the data, so after a restore or a failover the relay replays from wherever Redis really is.
 */
final class ShardRelay {
    private static final Logger logger = LoggerFactory.getLogger(ShardRelay.class);
    private static final int BATCH = 200;

    private final int shard;
    private final CacheWriter writer;
    private final ChangeLogStore log;
    private final CachedLinks links;
    private final Installation installation;
    private final Clock clock;
    private volatile @Nullable Reply last;
    private volatile long lag;

    /** @param nanos {@link System#nanoTime} after the state arrived */
    private record Reply(ShardState state, long nanos) {}

    ShardRelay(
            int shard,
            CacheWriter writer,
            ChangeLogStore log,
            CachedLinks links,
            Installation installation,
            Clock clock) {
        this.shard = shard;
        this.writer = writer;
        this.log = log;
        this.links = links;
        this.installation = installation;
        this.clock = clock;
    }

    /** Renews the lease if Redis has reached the counter, and in any case learns where Redis is. */
    CompletableFuture<?> renew(ShardCounters.Counter counter, long readNanos) {
        Reply before = last;
        if (before != null && before.nanos() < readNanos && isAhead(before.state(), counter)) {
            logger.warn("Redis is ahead of MySQL in shard {}, so MySQL was restored: starting a new epoch", shard);
            installation.startEpoch(Math.max(before.state().epoch(), installation.epoch()), Installation.POOL_SKIP);
            last = null;
            throw new IllegalStateException("a new epoch has begun");
        }
        return apply(counter.head(), counter.head(), List.of(), readNanos);
    }

    /**
     * Applies the next batch that Redis lacks, bounded by its number of changes and by the size of their links.
     *
     * @return whether there is more to do
     */
    boolean step(ShardCounters.Counter counter, long readNanos) {
        ShardState state = requireNonNull(last).state();
        long epoch = installation.epoch();
        if (state.epoch() > epoch) {
            return false;
        }
        lag = state.epoch() == epoch ? Math.max(0, counter.head() - state.position()) : 0;
        if (state.epoch() == epoch && lag == 0) {
            return false;
        }
        List<Change> changes = state.epoch() == epoch ? log.read(shard, state.position(), BATCH) : List.of();
        if (changes.isEmpty() || changes.get(0).position() != state.position() + 1) {
            // Redis has lost the shard, or the log no longer reaches back to it.
            remember(writer.restart(shard, state, epoch, log.head(shard)).join());
            return false;
        }
        Set<LinkKey> keys = Set.copyOf(
                links.batches(changes.stream().map(Change::key).distinct().toList())
                        .get(0));
        Map<LinkKey, LinkEntry> entries = links.entries(shard, keys);
        List<Change> taken = changes.stream()
                .takeWhile(change -> keys.contains(change.key()))
                .toList();
        // A link that was edited many times is sent once, at its last position.
        Map<LinkKey, CacheWriter.Write> writes = new HashMap<>();
        for (Change change : taken) {
            writes.put(change.key(), new CacheWriter.Write(change.position(), change.key(), entries.get(change.key())));
        }
        long to = state.position() + taken.size();
        apply(state.position(), to, List.copyOf(writes.values()), to >= counter.head() ? readNanos : null)
                .join();
        return true;
    }

    /** Null unless Redis has answered within the last lease. */
    @Nullable
    ShardState state() {
        Reply reply = last;
        return reply == null || System.nanoTime() - reply.nanos() > CacheLayout.LEASE.toNanos() ? null : reply.state();
    }

    long lag() {
        return lag;
    }

    private boolean isAhead(ShardState state, ShardCounters.Counter counter) {
        return state.epoch() > installation.epoch()
                || (state.epoch() == installation.epoch() && state.position() > counter.head());
    }

    /**
     * The lease runs from the start of the read that found the log's end. That moment is put on Redis's clock by way of
     * its last reply, which can only make it earlier than it was.
     */
    private CompletableFuture<?> apply(long from, long to, List<CacheWriter.Write> writes, @Nullable Long readNanos) {
        Reply before = last;
        long completeAt = before == null || readNanos == null
                ? 0
                : before.state().now() + Math.floorDiv(readNanos - before.nanos(), 1_000_000);
        return writer.apply(
                        new CacheWriter.LogRange(shard, installation.epoch(), from, to, writes, completeAt),
                        clock.millis())
                .thenAccept(this::remember);
    }

    private void remember(ShardState state) {
        last = new Reply(state, System.nanoTime());
    }
}
