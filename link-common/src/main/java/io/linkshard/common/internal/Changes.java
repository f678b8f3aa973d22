package io.linkshard.common.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.entry.Directory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The feed of edits by which redirect nodes keep their caches up to date, needing neither Redis nor Kafka. */
public final class Changes {
    /** The position of a shard that a node has not followed yet. */
    public static final long NO_POSITION = -1;

    private Changes() {}

    /**
     * @param epoch 0 on a node's first call
     * @param positions for each shard, the log position that the node has followed it to
     * @param level the node's {@link InternalApi#LEVEL}
     */
    public record Request(
            long epoch,
            List<Long> positions,
            long directoryVersion,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int level) {

        public Request(long epoch, List<Long> positions, long directoryVersion) {
            this(epoch, positions, directoryVersion, 0);
        }
    }

    /**
     * @param epoch if higher than the node's, MySQL was restored: every cached entry and position is void, and the
     *     shards here are all {@code lost}. If lower, this instance is behind and its answer is to be ignored.
     * @param shards those whose log has moved
     * @param unreachable those whose MySQL server is not answering
     * @param more whether edits were left out for size, so that the node should ask again at once
     * @param directory if there is a newer one than the node's
     */
    public record Response(
            long epoch,
            List<Shard> shards,
            List<Integer> unreachable,
            boolean more,
            @Nullable Directory directory) {}

    /**
     * @param position the node's new position
     * @param lost whether the node had no position or the log no longer reaches back to it: it must drop the shard's
     *     entries, and use Redis only where that has reached {@code lastEdit}
     * @param lastEdit the position of the shard's newest edit
     */
    public record Shard(int shard, long position, boolean lost, long lastEdit, List<Edit> edits) {}

    /** From this position on, entries of the link below {@code version} are out of date. */
    public record Edit(long position, int domain, String code, long version) {}
}
