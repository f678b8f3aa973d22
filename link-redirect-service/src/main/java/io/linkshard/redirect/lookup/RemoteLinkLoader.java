package io.linkshard.redirect.lookup;

import io.linkshard.common.cache.CacheLookup;
import io.linkshard.common.cache.CacheReader;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.Redis;
import io.linkshard.redirect.upstream.ResolveBatcher;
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
final class RemoteLinkLoader implements LinkLoader {
    private static final long LOCK_TIMEOUT_MILLIS = 1500;
    private static final long SHORTEST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final CacheLookup NO_REDIS = new CacheLookup(CacheLookup.Kind.UNUSABLE, 0, 0, null);

    private final CacheReader redis;
    private final RedisBatcher lookups;
    private final ResolveBatcher resolver;
    private final EventLoopGroup loops;
    private final Counter fromEntry;
    private final Counter fromFilter;
    private final Counter fromNullMarker;
    private final Counter fromCreate;
    private final Counter unanswered;
    private final Counter falsePositives;

    RemoteLinkLoader(Redis redis, ResolveBatcher resolver, LoopResources loops, MeterRegistry meters) {
        this.redis = new CacheReader(redis);
        this.resolver = resolver;
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
        lookups = new RedisBatcher(this.redis, this.loops.next());
        fromEntry = meters.counter(NodeCache.LOOKUPS, "level", "redis");
        fromFilter = meters.counter(NodeCache.LOOKUPS, "level", "filter");
        fromNullMarker = meters.counter(NodeCache.LOOKUPS, "level", "null_marker");
        fromCreate = meters.counter(NodeCache.LOOKUPS, "level", "create");
        unanswered = meters.counter(NodeCache.LOOKUPS, "level", "none");
        falsePositives = meters.counter("link.filter.false.positives");
    }

    @Override
    public CompletableFuture<LoadResult> load(LinkKey key, MinVersions minVersions, String requestId) {
        return new LookupAttempt(key, minVersions, requestId).lookInRedis();
    }

    private final class LookupAttempt {
        private final LinkKey key;
        private final MinVersions minVersions;
        private final String requestId;
        private final long token = ThreadLocalRandom.current().nextLong();
        private long waitedMillis;

        LookupAttempt(LinkKey key, MinVersions minVersions, String requestId) {
            this.key = key;
            this.minVersions = minVersions;
            this.requestId = requestId;
        }

        CompletableFuture<LoadResult> lookInRedis() {
            return lookups.lookUp(key, token).exceptionally(failure -> NO_REDIS).thenCompose(this::onRedisAnswer);
        }

        private CompletableFuture<LoadResult> onRedisAnswer(CacheLookup lookup) {
            return switch (lookup.kind()) {
                case ENTRY -> useIfFresh(lookup, fromEntry);
                case FILTERED -> useIfFresh(lookup, fromFilter);
                case NULL_MARKER -> useIfFresh(lookup, fromNullMarker);
                case LOCKED, LOCKED_PAST_FILTER -> askCreateService(lookup);
                case BUSY ->
                    waitedMillis < LOCK_TIMEOUT_MILLIS
                            ? pause().thenCompose(elapsed -> lookInRedis())
                            : askCreateService(null);
                case UNUSABLE -> askCreateService(null);
            };
        }

        private CompletableFuture<LoadResult> useIfFresh(CacheLookup lookup, Counter level) {
            if (!minVersions.isFresh(key, lookup)) {
                return askCreateService(null);
            }
            level.increment();
            return CompletableFuture.completedFuture(LoadResult.of(lookup.entry()));
        }

        @SuppressWarnings("FutureReturnValueIgnored") // the task only completes another future
        private CompletableFuture<Boolean> pause() {
            long millis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(SHORTEST_PAUSE_MILLIS, waitedMillis));
            waitedMillis += millis;
            CompletableFuture<Boolean> elapsed = new CompletableFuture<>();
            loops.schedule(() -> elapsed.complete(true), millis, TimeUnit.MILLISECONDS);
            return elapsed;
        }

        /** @param locked the look-up that took the lock, if this attempt holds it */
        private CompletableFuture<LoadResult> askCreateService(@Nullable CacheLookup locked) {
            return resolver.resolve(key, requestId).thenApply(reply -> {
                if (locked != null) {
                    unlock(locked, reply);
                }
                boolean unknown = reply.answer().unknown();
                (unknown ? unanswered : fromCreate).increment();
                return unknown
                        ? LoadResult.UNKNOWN
                        : LoadResult.of(reply.answer().entry());
            });
        }

        @SuppressWarnings("FutureReturnValueIgnored") // a lock that is left behind expires
        private void unlock(CacheLookup locked, ResolveBatcher.Reply reply) {
            if (reply.answer().unknown() || reply.epoch() != locked.epoch()) {
                redis.release(key, token);
                return;
            }
            LinkEntry entry = reply.answer().entry();
            if (entry == null && locked.kind() == CacheLookup.Kind.LOCKED_PAST_FILTER) {
                falsePositives.increment();
            }
            redis.fill(key, token, entry, System.currentTimeMillis());
        }
    }
}
