package io.linkshard.redirect.lookup;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.common.internal.Changes;
import io.linkshard.redirect.checkpoint.Checkpoint;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The links this node holds, and its one flight a link for those it does not.
 *
 * <p>Only entries are kept, never "no such link", so a new link works at once with nobody telling the node. For the
 * same reason "no such link" is given only to visitors who came before the search began: one who joins a flight under
 * way may have been handed the link since, and gets a flight of their own if this one finds nothing.
 *
 * <p>Entries have no time limit; the change feed removes them. An edit and a flight's landing take the same lock, so
 * either the edit finds the entry and drops it, or the flight finds that it is out of date and searches again.
 */
@Component
public final class NodeCache {
    static final String LOOKUPS = "link.cache.lookups";

    /** An entry, its key and the cache's node, without their text. */
    private static final int ENTRY_BYTES = 320;

    private static final int PART_BYTES = 256;
    private static final int MAX_SEARCHES = 4;

    private final Cache<LinkKey, LinkEntry> entries;
    private final List<Shard> shards =
            Stream.generate(Shard::new).limit(Shards.COUNT).toList();
    private final Search search;
    private final Counter hits;

    private static final class Shard {
        final Floors floors = new Floors();
        final Map<LinkKey, Flight> flights = new HashMap<>();
    }

    private static final class Flight {
        final CompletableFuture<Finding> early;

        @Nullable
        CompletableFuture<Finding> late;

        long leastVersion;
        int searches;

        Flight(CompletableFuture<Finding> early) {
            this.early = early;
        }
    }

    NodeCache(CacheSettings settings, Search search, MeterRegistry meters) {
        this.search = search;
        entries = Caffeine.newBuilder()
                .maximumWeight(settings.size().toBytes())
                .weigher(NodeCache::weigh)
                .executor(Runnable::run)
                .build();
        hits = meters.counter(LOOKUPS, "level", "node");
        Gauge.builder("link.cache.entries", entries::estimatedSize).register(meters);
    }

    /** The entry if this node holds it. */
    public @Nullable LinkEntry held(LinkKey key) {
        LinkEntry entry = entries.getIfPresent(key);
        if (entry != null) {
            hits.increment();
        }
        return entry;
    }

    /** Looks further for a link that is not {@link #held}. The future is shared, so it must not be cancelled. */
    public CompletableFuture<Finding> find(LinkKey key, String requestId) {
        Shard shard = shards.get(key.shard());
        Flight flight;
        synchronized (shard) {
            LinkEntry entry = held(key);
            if (entry != null) {
                return CompletableFuture.completedFuture(Finding.of(entry));
            }
            flight = shard.flights.get(key);
            if (flight != null) {
                if (flight.late == null) {
                    flight.late = new CompletableFuture<>();
                }
                return flight.late;
            }
            flight = new Flight(new CompletableFuture<>());
            shard.flights.put(key, flight);
        }
        fly(shard, key, flight, requestId);
        return flight.early;
    }

    /** Takes what MySQL has just said in place of a held entry, ahead of the feed's news of it. */
    public void renew(LinkKey key, LinkEntry entry) {
        entries.asMap().computeIfPresent(key, (same, held) -> held.version() <= entry.version() ? entry : held);
    }

    void edited(LinkKey key, long version, long position, long now) {
        Shard shard = shards.get(key.shard());
        synchronized (shard) {
            shard.floors.raise(key, version, position, now);
            entries.asMap().computeIfPresent(key, (same, held) -> held.version() < version ? null : held);
            Flight flight = shard.flights.get(key);
            if (flight != null) {
                flight.leastVersion = Math.max(flight.leastVersion, version);
            }
        }
    }

    /** The feed has just answered for this shard. */
    void followed(int shard, long now) {
        shards.get(shard).floors.foldOld(now);
    }

    /** @param lastEdits for each shard that the node has lost its place in, how far Redis must be to be believed */
    void forget(long epoch, Map<Integer, Long> lastEdits) {
        lastEdits.forEach((number, lastEdit) -> {
            Shard shard = shards.get(number);
            synchronized (shard) {
                shard.floors.reset(epoch, lastEdit);
                shard.flights.values().forEach(flight -> flight.leastVersion = Long.MAX_VALUE);
            }
        });
        if (!lastEdits.isEmpty()) {
            entries.asMap().keySet().removeIf(key -> lastEdits.containsKey(key.shard()));
        }
    }

    List<Checkpoint.Shard> checkpoint() {
        return Shards.all().stream()
                .map(shard -> shards.get(shard).floors.checkpoint(shard))
                .toList();
    }

    void restore(Checkpoint checkpoint, long now) {
        for (Checkpoint.Shard shard : checkpoint.shards()) {
            forget(checkpoint.epoch(), Map.of(shard.shard(), shard.minPosition()));
            for (Changes.Edit edit : shard.edits()) {
                edited(LinkKey.of(edit.domain(), edit.code()), edit.version(), edit.position(), now);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches the flight's own futures
    private void fly(Shard shard, LinkKey key, Flight flight, String requestId) {
        CompletableFuture.completedFuture(key)
                .thenCompose(same -> search.find(key, shard.floors, requestId))
                .whenComplete((found, failure) ->
                        land(shard, key, flight, requireNonNullElse(found, Finding.UNKNOWN), requestId));
    }

    private void land(Shard shard, LinkKey key, Flight flight, Finding found, String requestId) {
        Flight next = null;
        Finding result = found;
        CompletableFuture<Finding> late;
        synchronized (shard) {
            LinkEntry entry = found.entry();
            late = flight.late;
            if (found.known() && (entry == null ? 0 : entry.version()) < flight.leastVersion) {
                flight.leastVersion = 0;
                result = Finding.UNKNOWN;
                next = ++flight.searches < MAX_SEARCHES ? flight : null;
            } else if (entry != null) {
                entries.put(key, entry);
            } else if (found.known() && late != null) {
                next = new Flight(late);
                late = null;
            }
            if (next == null) {
                shard.flights.remove(key);
            } else {
                shard.flights.put(key, next);
            }
        }
        if (next != flight) {
            flight.early.complete(result);
            if (late != null) {
                late.complete(result);
            }
        }
        if (next != null) {
            fly(shard, key, next, requestId);
        }
    }

    private static int weigh(LinkKey key, LinkEntry entry) {
        int bytes = ENTRY_BYTES + key.code().value().length() + length(entry.url()) + length(entry.fallbackUrl());
        for (Rule rule : entry.rules()) {
            bytes += PART_BYTES + rule.url().length() + rule.when().toString().length();
        }
        for (Variant variant : entry.variants()) {
            bytes += PART_BYTES + variant.url().length();
        }
        for (String tag : entry.tags()) {
            bytes += 48 + tag.length();
        }
        return bytes;
    }

    private static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }
}
