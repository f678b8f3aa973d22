package io.linkshard.common.cache;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.LuaScript;
import io.linkshard.common.redis.Redis;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The keys and lifetimes in Redis. All keys of a shard share a hash tag, so that one script can use them on a cluster.
 * The bytes within the keys are described in {@code layout.lua}.
 */
public final class CacheLayout {
    /**
     * How long Redis may say "no such link" after the relay last found it complete. It is also the longest that a
     * create waits when it cannot write to Redis. Every process must agree on it, so it is no setting.
     */
    public static final Duration LEASE = Duration.ofSeconds(2);

    static final Duration NULL_MARKER_TTL = Duration.ofMinutes(30);
    static final Duration LOCK_TTL = Duration.ofSeconds(3);
    static final int HEADER_BYTES = 64;
    private static final Duration ENTRY_TTL = Duration.ofDays(7);

    private CacheLayout() {}

    static byte[] shardKey(Redis redis, int shard) {
        return redis.key("{" + shard + "}:filter");
    }

    static byte[] uploadKey(Redis redis, int shard) {
        return redis.key("{" + shard + "}:upload:" + UUID.randomUUID());
    }

    static byte[] linkKey(Redis redis, LinkKey link) {
        return redis.key("{" + link.shard() + "}:" + link);
    }

    static byte[] directoryKey(Redis redis) {
        return redis.key("directory");
    }

    /** Up to a tenth under seven days, so that a campaign's entries do not lapse together, and not past the expiry. */
    static long ttlMillis(LinkEntry entry, long now) {
        long ttl = ENTRY_TTL.toMillis() - ThreadLocalRandom.current().nextLong(ENTRY_TTL.toMillis() / 10);
        return entry.expiresAt() > now ? Math.min(ttl, entry.expiresAt() - now) : ttl;
    }

    static LuaScript script(String name) {
        return LuaScript.load(CacheLayout.class, "layout.lua", name + ".lua");
    }
}
