package io.linkshard.redirect.checkpoint;

import io.linkshard.common.internal.Changes;
import java.util.List;

/**
 * What a node had heard from the change feed when it lost it. Redis is checked against this after a restart.
 *
 * @param currentAt when the node was last up to date, in milliseconds since 1970
 */
public record Checkpoint(long epoch, long directoryVersion, long currentAt, List<Shard> shards) {

    /**
     * @param minPosition how far Redis must have applied the shard's log
     * @param edits those after that position
     */
    public record Shard(int shard, long minPosition, List<Changes.Edit> edits) {}
}
