package io.linkshard.create.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * Rows of the main server, read again once they are a moment old. While that server is down nobody can change them,
 * so the last reading stands, and links on the other servers can still be made. Absence is not remembered.
 */
public final class Recent<K, V> {
    private final Servers servers;
    private final long freshNanos;
    private final Function<K, Optional<V>> loader;
    private final Cache<K, Reading<V>> readings =
            Caffeine.newBuilder().maximumSize(50_000).build();

    private record Reading<V>(V value, long startedNanos) {}

    public Recent(Servers servers, Duration fresh, Function<K, Optional<V>> loader) {
        this.servers = servers;
        this.freshNanos = fresh.toNanos();
        this.loader = loader;
    }

    public Optional<V> get(K key) {
        long now = System.nanoTime();
        Reading<V> last = readings.getIfPresent(key);
        if (last != null
                && (now - last.startedNanos() < freshNanos || !servers.main().up())) {
            return Optional.of(last.value());
        }
        servers.main().requireUp();
        Optional<V> value = loader.apply(key);
        value.ifPresentOrElse(found -> readings.put(key, new Reading<>(found, now)), () -> readings.invalidate(key));
        return value;
    }

    /** After a change made by this instance. Others see it when their readings age. */
    public void forget() {
        readings.invalidateAll();
    }
}
