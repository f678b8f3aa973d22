package io.linkshard.redirect.lookup;

import io.linkshard.common.cache.CacheLookup;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.internal.Changes;
import io.linkshard.redirect.checkpoint.Checkpoint;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Stops a stale redirect from Redis, which may be behind: the oldest versions of one shard's links that this node
 * accepts.
 *
 * <p>Each edit that the change feed reports sets a minimum version for its link. These cannot be kept for ever, so an
 * old one is merged into {@code minPosition}: from then on, an entry of the shard is fresh only if Redis has applied
 * the log that far. They are merged only while the feed answers, because without the create service a Redis that is a
 * little behind is the best source there is.
 */
final class MinVersions {
    /** For a shard that the node has heard nothing of. No Redis has come this far, so none of its entries passes. */
    static final long UNKNOWN_POSITION = Long.MAX_VALUE;

    static final long LIFETIME_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LinkedHashMap<LinkKey, MinVersion> minVersions = new LinkedHashMap<>();
    private long epoch;
    private long minPosition = UNKNOWN_POSITION;

    private record MinVersion(long version, long position, long receivedAt) {}

    synchronized void reset(long epoch, long minPosition) {
        this.epoch = epoch;
        this.minPosition = minPosition;
        minVersions.clear();
    }

    synchronized void raise(LinkKey key, long version, long position, long now) {
        minVersions.remove(key);
        minVersions.put(key, new MinVersion(version, position, now));
    }

    synchronized void mergeOld(long now) {
        for (Iterator<MinVersion> oldest = minVersions.values().iterator(); oldest.hasNext(); ) {
            MinVersion min = oldest.next();
            if (now - min.receivedAt() < LIFETIME_NANOS) {
                return;
            }
            minPosition = Math.max(minPosition, min.position());
            oldest.remove();
        }
    }

    synchronized Checkpoint.Shard checkpoint(int shard) {
        List<Changes.Edit> edits = new ArrayList<>();
        minVersions.forEach((key, min) -> edits.add(
                new Changes.Edit(min.position(), key.domainId(), key.code().value(), min.version())));
        return new Checkpoint.Shard(shard, minPosition, edits);
    }

    synchronized boolean isFresh(LinkKey key, CacheLookup lookup) {
        if (lookup.epoch() != epoch) {
            return false;
        }
        MinVersion min = minVersions.get(key);
        LinkEntry entry = lookup.entry();
        if (entry == null) {
            return min == null;
        }
        return lookup.position() >= minPosition && (min == null || entry.version() >= min.version());
    }
}
