package io.linkshard.common.cache;

import java.util.List;

/**
 * The header of a shard's filter key. Times are by Redis's clock, in milliseconds.
 *
 * @param epoch 0 if Redis has nothing of the shard
 * @param generation entries of any other generation are void
 * @param position the change log is applied up to here
 * @param bits the filter's size, or 0 while there is none
 * @param count about how many links the filter holds
 * @param now when this was read
 */
public record ShardState(
        long epoch, long generation, long position, long leaseUntil, long bits, long count, long builtAt, long now) {
    private static final double NEARLY_FULL = 0.9;

    static ShardState of(List<Object> reply) {
        long[] n = reply.stream().limit(8).mapToLong(Long.class::cast).toArray();
        return new ShardState(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
    }

    /** Whether nodes trust the filter's "no". */
    public boolean trusted() {
        return bits > 0 && now < leaseUntil;
    }

    /** How many links the filter takes before its error rate passes 0.001. */
    public long capacity() {
        return BloomFilter.capacityOf(bits / 8);
    }

    /** Whether the filter is nearly full, and a larger one would fit in Redis. */
    public boolean shouldGrow() {
        return (double) count > NEARLY_FULL * (double) capacity() && bits < 8 * BloomFilter.MAX_BYTES;
    }
}
