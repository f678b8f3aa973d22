package io.linkshard.create.platform.job;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.mysql.Servers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntPredicate;

/** Runs a job's batches over the shards in turn, so that one shard's backlog or dead server holds up no other. */
public final class ShardBatches {
    private ShardBatches() {}

    /**
     * Throws the first failure, once every other shard is done.
     *
     * @param batch does a little for one shard, and returns whether there is more
     */
    public static void run(Servers servers, IntPredicate batch) {
        RuntimeException failure = null;
        Deque<Integer> shards = new ArrayDeque<>(Shards.all());
        while (!shards.isEmpty() && !Thread.currentThread().isInterrupted()) {
            int shard = shards.remove();
            try {
                if (servers.of(shard).up() && batch.test(shard)) {
                    shards.add(shard);
                }
            } catch (RuntimeException e) {
                failure = requireNonNullElse(failure, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
