package io.linkshard.redirect.lookup;

import io.linkshard.common.cache.CacheReader;
import io.linkshard.common.cache.Lookup;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.Redis;
import io.linkshard.redirect.upstream.Resolver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.EventLoopGroup;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.netty.resources.LoopResources;

/**
 * Asks Redis, and then the create service. Of all nodes that want a cold link, the one that gets the lock in Redis asks
 * and fills; the others look again until the entry is there, or give up on the holder and ask for themselves.
 */
@Component
final class SharedSearch implements Search {
    private static final long LOCK_PATIENCE_MILLIS = 1500;
    private static final long SHORTEST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final Lookup NO_REDIS = new Lookup(Lookup.Kind.UNUSABLE, 0, 0, null);

    private final CacheReader redis;
    private final Resolver resolver;
    private final EventLoopGroup loops;
    private final Counter fromEntry;
    private final Counter fromFilter;
    private final Counter fromNullMarker;
    private final Counter fromCreate;
    private final Counter fromNobody;
    private final Counter falsePositives;

    SharedSearch(Redis redis, Resolver resolver, LoopResources loops, MeterRegistry meters) {
        this.redis = new CacheReader(redis);
        this.resolver = resolver;
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
        fromEntry = meters.counter(NodeCache.LOOKUPS, "level", "redis");
        fromFilter = meters.counter(NodeCache.LOOKUPS, "level", "filter");
        fromNullMarker = meters.counter(NodeCache.LOOKUPS, "level", "null_marker");
        fromCreate = meters.counter(NodeCache.LOOKUPS, "level", "create");
        fromNobody = meters.counter(NodeCache.LOOKUPS, "level", "none");
        falsePositives = meters.counter("link.filter.false.positives");
    }

    @Override
    public CompletableFuture<Finding> find(LinkKey key, Floors floors, String requestId) {
        return new Errand(key, floors, requestId).lookInRedis();
    }

    private final class Errand {
        private final LinkKey key;
        private final Floors floors;
        private final String requestId;
        private final long token = ThreadLocalRandom.current().nextLong();
        private long waitedMillis;

        Errand(LinkKey key, Floors floors, String requestId) {
            this.key = key;
            this.floors = floors;
            this.requestId = requestId;
        }

        CompletableFuture<Finding> lookInRedis() {
            return redis.lookUp(key, token).exceptionally(failure -> NO_REDIS).thenCompose(this::follow);
        }

        private CompletableFuture<Finding> follow(Lookup lookup) {
            return switch (lookup.kind()) {
                case ENTRY -> believe(lookup, fromEntry);
                case FILTERED -> believe(lookup, fromFilter);
                case NULL_MARKER -> believe(lookup, fromNullMarker);
                case LOCKED, LOCKED_PAST_FILTER -> ask(lookup);
                case BUSY ->
                    waitedMillis < LOCK_PATIENCE_MILLIS ? pause().thenCompose(over -> lookInRedis()) : ask(null);
                case UNUSABLE -> ask(null);
            };
        }

        private CompletableFuture<Finding> believe(Lookup lookup, Counter level) {
            if (!floors.believes(key, lookup)) {
                return ask(null);
            }
            level.increment();
            return CompletableFuture.completedFuture(Finding.of(lookup.entry()));
        }

        @SuppressWarnings("FutureReturnValueIgnored") // the task only completes another future
        private CompletableFuture<Boolean> pause() {
            long millis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(SHORTEST_PAUSE_MILLIS, waitedMillis));
            waitedMillis += millis;
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            loops.schedule(() -> over.complete(true), millis, TimeUnit.MILLISECONDS);
            return over;
        }

        /** @param locked the look that took the lock, if this errand holds it */
        private CompletableFuture<Finding> ask(@Nullable Lookup locked) {
            return resolver.resolve(key, requestId).thenApply(reply -> {
                if (locked != null) {
                    unlock(locked, reply);
                }
                boolean unknown = reply.answer().unknown();
                (unknown ? fromNobody : fromCreate).increment();
                return unknown ? Finding.UNKNOWN : Finding.of(reply.answer().entry());
            });
        }

        @SuppressWarnings("FutureReturnValueIgnored") // a lock that is left behind expires
        private void unlock(Lookup locked, Resolver.Reply reply) {
            if (reply.answer().unknown() || reply.epoch() != locked.epoch()) {
                redis.release(key, token);
                return;
            }
            LinkEntry entry = reply.answer().entry();
            if (entry == null && locked.kind() == Lookup.Kind.LOCKED_PAST_FILTER) {
                falsePositives.increment();
            }
            redis.fill(key, token, entry, System.currentTimeMillis());
        }
    }
}
