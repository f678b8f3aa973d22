package io.linkshard.redirect.lookup;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.entry.Preview;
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
 * The links that this node has in memory. Visitors who want the same missing link share one load.
 *
 * <p>Only entries are cached, never "no such link", so a new link works at once with nobody telling the node. For the
 * same reason "no such link" is given only to visitors who came before the load began. One who joins a load under way
 * may have been handed the link since, and gets a new load if this one finds nothing.
 *
 * <p>Entries have no time limit; the change feed removes them. An edit and the end of a load take the same lock, so
 * either the edit finds the entry and drops it, or the load finds that it is out of date and starts again.
 */
@Component
public final class NodeCache {
    static final String LOOKUPS = "link.cache.lookups";

    /** An entry, its key and the cache's node, without their text. */
    private static final int ENTRY_BYTES = 320;

    private static final int PART_BYTES = 256;
    private static final int MAX_ATTEMPTS = 4;

    private final Cache<LinkKey, LinkEntry> entries;
    private final List<Shard> shards =
            Stream.generate(Shard::new).limit(Shards.COUNT).toList();
    private final LinkLoader loader;
    private final Counter hits;

    private static final class Shard {
        final MinVersions minVersions = new MinVersions();
        final Map<LinkKey, Load> loads = new HashMap<>();
    }

    private static final class Load {
        final CompletableFuture<LoadResult> result;

        @Nullable
        CompletableFuture<LoadResult> lateResult;

        long minVersion;
        int attempts;

        Load(CompletableFuture<LoadResult> result) {
            this.result = result;
        }
    }

    NodeCache(NodeCacheSettings settings, LinkLoader loader, MeterRegistry meters) {
        this.loader = loader;
        entries = Caffeine.newBuilder()
                .maximumWeight(settings.size().toBytes())
                .weigher(NodeCache::weigh)
                .executor(Runnable::run)
                .build();
        hits = meters.counter(LOOKUPS, "level", "node");
        Gauge.builder("link.cache.entries", entries::estimatedSize).register(meters);
    }

    /** The entry if this node holds it. */
    public @Nullable LinkEntry getCached(LinkKey key) {
        LinkEntry entry = entries.getIfPresent(key);
        if (entry != null) {
            hits.increment();
        }
        return entry;
    }

    /** Loads a link that is not in memory. The future is shared, so it must not be cancelled. */
    public CompletableFuture<LoadResult> find(LinkKey key, String requestId) {
        Shard shard = shards.get(key.shard());
        Load load;
        synchronized (shard) {
            LinkEntry entry = getCached(key);
            if (entry != null) {
                return CompletableFuture.completedFuture(LoadResult.of(entry));
            }
            load = shard.loads.get(key);
            if (load != null) {
                if (load.lateResult == null) {
                    load.lateResult = new CompletableFuture<>();
                }
                return load.lateResult;
            }
            load = new Load(new CompletableFuture<>());
            shard.loads.put(key, load);
        }
        startLoad(shard, key, load, requestId);
        return load.result;
    }

    /** Takes what MySQL has just said in place of a cached entry, before the feed reports it. */
    public void replaceIfNewer(LinkKey key, LinkEntry entry) {
        entries.asMap().computeIfPresent(key, (same, cached) -> cached.version() <= entry.version() ? entry : cached);
    }

    void onEdit(LinkKey key, long version, long position, long now) {
        Shard shard = shards.get(key.shard());
        synchronized (shard) {
            shard.minVersions.raise(key, version, position, now);
            entries.asMap().computeIfPresent(key, (same, cached) -> cached.version() < version ? null : cached);
            Load load = shard.loads.get(key);
            if (load != null) {
                load.minVersion = Math.max(load.minVersion, version);
            }
        }
    }

    /** The feed has just answered for this shard. */
    void onFeedAnswered(int shard, long now) {
        shards.get(shard).minVersions.mergeOld(now);
    }

    /**
     * @param lastEdits for each shard that the node has lost its position in, how far Redis must have come to be used
     */
    void resetShards(long epoch, Map<Integer, Long> lastEdits) {
        lastEdits.forEach((number, lastEdit) -> {
            Shard shard = shards.get(number);
            synchronized (shard) {
                shard.minVersions.reset(epoch, lastEdit);
                shard.loads.values().forEach(load -> load.minVersion = Long.MAX_VALUE);
            }
        });
        if (!lastEdits.isEmpty()) {
            entries.asMap().keySet().removeIf(key -> lastEdits.containsKey(key.shard()));
        }
    }

    List<Checkpoint.Shard> checkpoint() {
        return Shards.all().stream()
                .map(shard -> shards.get(shard).minVersions.checkpoint(shard))
                .toList();
    }

    void restore(Checkpoint checkpoint, long now) {
        for (Checkpoint.Shard shard : checkpoint.shards()) {
            resetShards(checkpoint.epoch(), Map.of(shard.shard(), shard.minPosition()));
            for (Changes.Edit edit : shard.edits()) {
                onEdit(LinkKey.of(edit.domain(), edit.code()), edit.version(), edit.position(), now);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches the load's own futures
    private void startLoad(Shard shard, LinkKey key, Load load, String requestId) {
        CompletableFuture.completedFuture(key)
                .thenCompose(same -> loader.load(key, shard.minVersions, requestId))
                .whenComplete((found, failure) ->
                        onLoaded(shard, key, load, requireNonNullElse(found, LoadResult.UNKNOWN), requestId));
    }

    private void onLoaded(Shard shard, LinkKey key, Load load, LoadResult found, String requestId) {
        Load next = null;
        LoadResult result = found;
        CompletableFuture<LoadResult> lateResult;
        synchronized (shard) {
            LinkEntry entry = found.entry();
            lateResult = load.lateResult;
            if (found.known() && (entry == null ? 0 : entry.version()) < load.minVersion) {
                load.minVersion = 0;
                result = LoadResult.UNKNOWN;
                next = ++load.attempts < MAX_ATTEMPTS ? load : null;
            } else if (entry != null) {
                entries.put(key, entry);
            } else if (found.known() && lateResult != null) {
                next = new Load(lateResult);
                lateResult = null;
            }
            if (next == null) {
                shard.loads.remove(key);
            } else {
                shard.loads.put(key, next);
            }
        }
        if (next != load) {
            load.result.complete(result);
            if (lateResult != null) {
                lateResult.complete(result);
            }
        }
        if (next != null) {
            startLoad(shard, key, next, requestId);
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
        Preview preview = entry.preview();
        return preview == null
                ? bytes
                : bytes + PART_BYTES + 2 * preview.toString().length();
    }

    private static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }
}
