package io.linkshard.create.platform.mysql;

import java.util.List;

/**
 * One reading of a server's shard counters.
 *
 * @param startedNanos {@link System#nanoTime} before the query: everything committed by then is counted
 */
public record ShardCounters(long startedNanos, List<Counter> shards) {

    /**
     * @param head the position of the newest change
     * @param lastEdit the position of the newest change that was not a create
     * @param pruned the log up to here has been removed
     * @param indexed how many of the changes the link index holds
     */
    public record Counter(int shard, long head, long lastEdit, long pruned, long indexed) {}
}
