package io.linkshard.create.link.sync.cache;

import io.linkshard.common.cache.CacheLayout;
import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Installation;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Writes links to Redis after their commit, and delays the acknowledgement until no node can answer 404 for them.
 *
 * <p>Nodes trust Redis's "no such link" while it holds a lease, and a lease can be a little older than a commit. So a
 * new link is acknowledged only when Redis has it, or when every lease from before the commit has run out; a later
 * lease is granted only after the relay has applied the link. Edits need no such wait, because nodes learn of them from
 * the change feed.
 */
@Component
public final class WriteThrough {
    private static final Duration LEASE_AND_MARGIN = CacheLayout.LEASE.plusMillis(100);

    private final CacheWriter writer;
    private final ChangeLogStore log;
    private final CachedLinks links;
    private final Installation installation;
    private final Clock clock;
    private final Counter leaseWaits;

    WriteThrough(
            CacheWriter writer,
            ChangeLogStore log,
            CachedLinks links,
            Installation installation,
            Clock clock,
            MeterRegistry meters) {
        this.writer = writer;
        this.log = log;
        this.links = links;
        this.installation = installation;
        this.clock = clock;
        leaseWaits = Counter.builder("link.cache.lease.waits")
                .description("Creates that could not write to Redis and waited out its lease")
                .register(meters);
    }

    /**
     * Sends one transaction's writes, without waiting.
     *
     * @return whether Redis took them all
     */
    public CompletableFuture<Boolean> send(List<Change> changes, Function<LinkKey, LinkEntry> entries) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (List<Change> ofShard : changes.stream()
                .collect(Collectors.groupingBy(change -> change.key().shard()))
                .values()) {
            List<CacheWriter.Write> writes = ofShard.stream()
                    .map(change -> new CacheWriter.Write(change.position(), change.key(), entries.apply(change.key())))
                    .toList();
            long from = writes.get(0).position() - 1;
            all = all.thenCombine(apply(writes, from, from + writes.size()), Boolean::logicalAnd);
        }
        return all;
    }

    /** Sends links that another request made, and that it may not have sent yet. */
    public CompletableFuture<Boolean> resend(Collection<LinkKey> keys) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (var shard :
                keys.stream().collect(Collectors.groupingBy(LinkKey::shard)).entrySet()) {
            try {
                long head = log.head(shard.getKey());
                CompletableFuture<Boolean> last = CompletableFuture.completedFuture(true);
                for (List<LinkKey> batch : links.batches(shard.getValue())) {
                    // Waiting for the previous batch keeps only one of a shard in memory.
                    if (!last.join()) {
                        return last;
                    }
                    Map<LinkKey, LinkEntry> entries = links.entries(shard.getKey(), batch);
                    last = apply(
                            batch.stream()
                                    .map(key -> new CacheWriter.Write(head, key, entries.get(key)))
                                    .toList(),
                            0,
                            0);
                }
                all = all.thenCombine(last, Boolean::logicalAnd);
            } catch (RuntimeException e) {
                return CompletableFuture.completedFuture(false);
            }
        }
        return all;
    }

    /** Returns when no node can answer 404 for the links that were sent. Call it after their commits. */
    public void awaitVisible(List<CompletableFuture<Boolean>> sent) {
        long start = System.nanoTime();
        boolean written = sent.stream()
                .allMatch(reply -> reply.completeOnTimeout(false, CacheLayout.LEASE.toMillis(), TimeUnit.MILLISECONDS)
                        .join());
        if (!written) {
            leaseWaits.increment();
        }
        long until =
                written ? System.nanoTime() + writer.timeUntilStable().toNanos() : start + LEASE_AND_MARGIN.toNanos();
        while (!sent.isEmpty() && System.nanoTime() - until < 0) {
            LockSupport.parkNanos(until - System.nanoTime());
        }
    }

    private CompletableFuture<Boolean> apply(List<CacheWriter.Write> writes, long from, long to) {
        long epoch = installation.epoch();
        var range = new CacheWriter.LogRange(writes.get(0).key().shard(), epoch, from, to, writes, 0);
        return writer.apply(range, clock.millis()).handle((state, failure) -> state != null && state.epoch() == epoch);
    }
}
