package io.linkshard.redirect.lookup;

import io.linkshard.common.cache.Lookup;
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
 * What a node has heard of one shard's edits, by which it judges Redis, which may be behind.
 *
 * <p>A recent edit is a floor under its link's version. Floors cannot be kept for ever, so an old one is folded into
 * {@code base}: from then on Redis is believed for the shard only if it has applied the log that far. Floors are folded
 * only while the feed answers, for without the create service a Redis that is a little behind is the best there is.
 */
final class Floors {
    /** For a shard that the node has heard nothing of. No Redis has come this far, so none of its entries passes. */
    static final long UNKNOWN_POSITION = Long.MAX_VALUE;

    static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LinkedHashMap<LinkKey, Floor> floors = new LinkedHashMap<>();
    private long epoch;
    private long base = UNKNOWN_POSITION;

    private record Floor(long version, long position, long heardAt) {}

    synchronized void reset(long epoch, long base) {
        this.epoch = epoch;
        this.base = base;
        floors.clear();
    }

    synchronized void raise(LinkKey key, long version, long position, long now) {
        floors.remove(key);
        floors.put(key, new Floor(version, position, now));
    }

    synchronized void foldOld(long now) {
        for (Iterator<Floor> oldest = floors.values().iterator(); oldest.hasNext(); ) {
            Floor floor = oldest.next();
            if (now - floor.heardAt() < LIFE_NANOS) {
                return;
            }
            base = Math.max(base, floor.position());
            oldest.remove();
        }
    }

    synchronized Checkpoint.Shard checkpoint(int shard) {
        List<Changes.Edit> edits = new ArrayList<>();
        floors.forEach((key, floor) -> edits.add(
                new Changes.Edit(floor.position(), key.domainId(), key.code().value(), floor.version())));
        return new Checkpoint.Shard(shard, base, edits);
    }

    synchronized boolean believes(LinkKey key, Lookup lookup) {
        if (lookup.epoch() != epoch) {
            return false;
        }
        Floor floor = floors.get(key);
        LinkEntry entry = lookup.entry();
        if (entry == null) {
            return floor == null;
        }
        return lookup.position() >= base && (floor == null || entry.version() >= floor.version());
    }
}
