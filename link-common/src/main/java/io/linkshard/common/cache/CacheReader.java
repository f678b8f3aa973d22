package io.linkshard.common.cache;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.Redis;
import io.linkshard.common.redis.Script;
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
    private static final Script LOOKUP = CacheLayout.script("lookup");
    private static final Script FILL = CacheLayout.script("fill");
    private static final Lookup.Kind[] KINDS = Lookup.Kind.values();
    private static final byte[] LOCK_LIFE = Script.arg(CacheLayout.LOCK_LIFE.toMillis());
    private static final byte[] NOTHING = {};

    private final Redis redis;

    public CacheReader(Redis redis) {
        this.redis = redis;
    }

    /**
     * Entry, null marker, filter and lock in one round trip.
     *
     * <p>A server that has just taken over may lack the last writes and still hold a lease, so for one lease after any
     * reconnect no negative answer is given.
     *
     * @param token a random number that names the caller's lock
     */
    public CompletableFuture<Lookup> lookUp(LinkKey key, long token) {
        BloomFilter.Probe probe = BloomFilter.Probe.of(key);
        return redis.run(
                        LOOKUP,
                        keys(key),
                        Script.arg(probe.start()),
                        Script.arg(probe.step()),
                        Script.arg(token),
                        LOCK_LIFE,
                        Script.arg(steady() ? 1 : 0))
                .thenApply(reply -> {
                    Lookup.Kind kind = KINDS[((Long) reply.get(0)).intValue()];
                    if ((kind == Lookup.Kind.FILTERED || kind == Lookup.Kind.NULL_MARKER) && !steady()) {
                        kind = Lookup.Kind.UNUSABLE;
                    }
                    LinkEntry entry =
                            kind == Lookup.Kind.ENTRY ? Json.read((byte[]) reply.get(3), LinkEntry.class) : null;
                    return new Lookup(kind, (Long) reply.get(1), (Long) reply.get(2), entry);
                });
    }

    /**
     * Stores what MySQL said after the lock was taken, if the lock is still there.
     *
     * @param entry null for "no such link"
     */
    public CompletableFuture<?> fill(LinkKey key, long token, @Nullable LinkEntry entry, long now) {
        return entry == null
                ? finish(key, token, CacheLayout.NULL_MARKER_LIFE.toMillis(), 0, NOTHING)
                : finish(key, token, CacheLayout.lifeMillis(entry, now), entry.version(), Json.write(entry));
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

    private CompletableFuture<?> finish(LinkKey key, long token, long life, long version, byte[] json) {
        return redis.run(FILL, keys(key), Script.arg(token), Script.arg(life), Script.arg(version), json);
    }

    private boolean steady() {
        return redis.steadyNanos() > CacheLayout.LEASE.toNanos();
    }

    private byte[][] keys(LinkKey key) {
        return new byte[][] {CacheLayout.shardKey(redis, key.shard()), CacheLayout.linkKey(redis, key)};
    }
}
