package io.linkshard.common.cache;

import static java.util.stream.Collectors.groupingBy;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.LuaScript;
import io.linkshard.common.redis.Redis;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A redirect node's side of the shared cache.
 *
 * <p>A code has one key, which holds its entry, its null marker or a lock. A fill is stored only while the filler's own
 * lock is still in that key, and every write replaces the key. So a slow reader can never put back what a write has
 * replaced, even if Redis has evicted the newer entry meanwhile.
 */
public final class CacheReader {
    private static final LuaScript LOOKUP = CacheLayout.script("lookup");
    private static final LuaScript FILL = CacheLayout.script("fill");
    private static final CacheLookup.Kind[] KINDS = CacheLookup.Kind.values();
    private static final byte[] LOCK_TTL = LuaScript.arg(CacheLayout.LOCK_TTL.toMillis());
    private static final byte[] NOTHING = {};

    private final Redis redis;
    private final byte[][] shardKeys;

    public record Request(LinkKey key, long token, CompletableFuture<CacheLookup> answer) {}

    public CacheReader(Redis redis) {
        this.redis = redis;
        shardKeys = Shards.all().stream()
                .map(shard -> CacheLayout.shardKey(redis, shard))
                .toArray(byte[][]::new);
    }

    /**
     * Entry, null marker, filter and lock in one round trip.
     *
     * <p>A server that has just taken over may lack the last writes and still hold a lease, so for one lease after any
     * reconnect no negative answer is given.
     *
     * @param token a random number that names the caller's lock
     */
    public CompletableFuture<CacheLookup> lookUp(LinkKey key, long token) {
        Request request = new Request(key, token, new CompletableFuture<>());
        send(List.of(request));
        return request.answer();
    }

    /** As {@link #lookUp}, in one script for them all. A cluster runs a script only on one slot, so there it is one for each shard. */
    public void lookUpAll(List<Request> requests) {
        if (redis.isCluster()) {
            requests.stream()
                    .collect(groupingBy(request -> request.key().shard()))
                    .values()
                    .forEach(this::send);
        } else {
            send(requests);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches each request's own future
    private void send(List<Request> requests) {
        byte[][] keys = new byte[2 * requests.size()][];
        byte[][] args = new byte[2 + 3 * requests.size()][];
        args[0] = LOCK_TTL;
        args[1] = LuaScript.arg(isStable() ? 1 : 0);
        for (int i = 0; i < requests.size(); i++) {
            LinkKey key = requests.get(i).key();
            BloomFilter.Probe probe = BloomFilter.Probe.of(key);
            keys[2 * i] = shardKeys[key.shard()];
            keys[2 * i + 1] = CacheLayout.linkKey(redis, key);
            args[3 * i + 2] = LuaScript.arg(probe.start());
            args[3 * i + 3] = LuaScript.arg(probe.step());
            args[3 * i + 4] = LuaScript.arg(requests.get(i).token());
        }
        redis.run(LOOKUP, keys, args).whenComplete((reply, failure) -> {
            for (int i = 0; i < requests.size(); i++) {
                CompletableFuture<CacheLookup> answer = requests.get(i).answer();
                try {
                    if (failure == null) {
                        answer.complete(read(reply.subList(4 * i, 4 * i + 4)));
                    } else {
                        answer.completeExceptionally(failure);
                    }
                } catch (RuntimeException e) {
                    answer.completeExceptionally(e);
                }
            }
        });
    }

    private CacheLookup read(List<Object> reply) {
        CacheLookup.Kind kind = KINDS[((Long) reply.get(0)).intValue()];
        if ((kind == CacheLookup.Kind.FILTERED || kind == CacheLookup.Kind.NULL_MARKER) && !isStable()) {
            kind = CacheLookup.Kind.UNUSABLE;
        }
        LinkEntry entry = kind == CacheLookup.Kind.ENTRY ? StoredEntry.read((byte[]) reply.get(3)) : null;
        return new CacheLookup(kind, (Long) reply.get(1), (Long) reply.get(2), entry);
    }

    /**
     * Stores what MySQL said after the lock was taken, if the lock is still there.
     *
     * @param entry null for "no such link"
     */
    public CompletableFuture<?> fill(LinkKey key, long token, @Nullable LinkEntry entry, long now) {
        return entry == null
                ? finish(key, token, CacheLayout.NULL_MARKER_TTL.toMillis(), 0, NOTHING)
                : finish(key, token, CacheLayout.ttlMillis(entry, now), entry.version(), StoredEntry.write(entry));
    }

    /** Gives the lock back with nothing learnt. */
    public CompletableFuture<?> release(LinkKey key, long token) {
        return finish(key, token, 0, 0, NOTHING);
    }

    /** The copy of the directory that lets a node start while the create service is down. */
    public CompletableFuture<Optional<Directory>> directory() {
        return redis.call(commands -> commands.get(CacheLayout.directoryKey(redis)))
                .thenApply(json -> Optional.ofNullable(json).map(bytes -> Json.read(bytes, Directory.class)));
    }

    private CompletableFuture<?> finish(LinkKey key, long token, long ttl, long version, byte[] json) {
        return redis.run(FILL, keys(key), LuaScript.arg(token), LuaScript.arg(ttl), LuaScript.arg(version), json);
    }

    private boolean isStable() {
        return redis.stableNanos() > CacheLayout.LEASE.toNanos();
    }

    private byte[][] keys(LinkKey key) {
        return new byte[][] {shardKeys[key.shard()], CacheLayout.linkKey(redis, key)};
    }
}
