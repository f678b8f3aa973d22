package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Rows of the main server, read again once they are a moment old. While that server is down nobody can change them,
 * so the last reading stands, and links on the other servers can still be made. Absence is not remembered.
 */
public final class StaleIfDownCache<K, V> {
    private final Servers servers;
    private final long maxAgeNanos;
    private final Function<K, Optional<V>> loader;
    private final Cache<K, Reading<V>> readings =
            Caffeine.newBuilder().maximumSize(50_000).build();

    private final Map<K, Reading<CompletableFuture<Optional<V>>>> inFlight = new ConcurrentHashMap<>();

    private long invalidatedNanos = System.nanoTime();

    private record Reading<V>(V value, long startedNanos) {}

    public StaleIfDownCache(Servers servers, Duration maxAge, Function<K, Optional<V>> loader) {
        this.servers = servers;
        this.maxAgeNanos = maxAge.toNanos();
        this.loader = loader;
    }

    public Optional<V> get(K key) {
        long now = System.nanoTime();
        Reading<V> last = readings.getIfPresent(key);
        if (last != null
                && (now - last.startedNanos() < maxAgeNanos || !servers.main().up())) {
            return Optional.of(last.value());
        }
        servers.main().requireUp();
        return loadOrJoin(key, now);
    }

    /** Callers share a read that began recently. Separate reads would slow a busy server until all were too old. */
    private Optional<V> loadOrJoin(K key, long now) {
        var own = new Reading<>(new CompletableFuture<Optional<V>>(), now);
        var shared = inFlight.compute(
                key, (same, other) -> other != null && now - other.startedNanos() < maxAgeNanos ? other : own);
        if (!own.equals(shared)) {
            Optional<V> theirs = requireNonNull(shared).value().join();
            if (theirs.isPresent()) {
                return theirs;
            }
            servers.main().requireUp();
        }
        try {
            Optional<V> value = loader.apply(key);
            cache(key, value, now);
            own.value().complete(value);
            return value;
        } finally {
            own.value().complete(Optional.empty());
            inFlight.remove(key, own);
        }
    }

    /** A read that began before the last change may have missed it. */
    private synchronized void cache(K key, Optional<V> value, long startedNanos) {
        if (value.isEmpty()) {
            readings.invalidate(key);
        } else if (startedNanos - invalidatedNanos > 0) {
            readings.put(key, new Reading<>(value.get(), startedNanos));
        }
    }

    /** After a change made by this instance. Others see it when their readings age. */
    public synchronized void invalidateAll() {
        invalidatedNanos = System.nanoTime();
        inFlight.clear();
        readings.invalidateAll();
    }
}
