package io.linkshard.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.linkshard.common.code.LinkKey;

/**
 * One shard's Bloom filter, laid out bit for bit as Redis holds it. The JVM builds it and Lua reads it, so both work
 * out a code's bits from the same two numbers, kept small enough for Lua's floating point to be exact.
 */
public final class BloomFilter {
    /** With 10 probes, this many bits a link give an error rate of 0.001 when the filter is full. */
    static final double BITS_PER_LINK = 14.4;

    private static final int PROBES = 10;

    /** A Redis string ends at 512 MB. */
    static final long MAX_BYTES = (512L << 20) - CacheLayout.HEADER_BYTES;

    private final byte[] bytes;
    private long count;

    public BloomFilter(long capacity) {
        bytes = new byte[(int) Math.min(MAX_BYTES, (long) Math.ceil((double) capacity * BITS_PER_LINK / 8))];
    }

    /** How many links a filter of this size has room for. */
    public static long capacityOf(long bytes) {
        return (long) ((double) bytes * 8 / BITS_PER_LINK);
    }

    /** A code's bits are {@code (start + i * step) mod size}. */
    record Probe(long start, long step) {
        static Probe of(LinkKey key) {
            HashValue128 hash =
                    Hashing.murmur3_128().hashBytesTo128Bits(key.toString().getBytes(UTF_8));
            return new Probe(hash.getLeastSignificantBits() >>> 16, (hash.getMostSignificantBits() >>> 20) | 1);
        }
    }

    public void add(LinkKey key) {
        Probe probe = Probe.of(key);
        for (int i = 0; i < PROBES; i++) {
            long bit = bit(probe, i);
            bytes[(int) (bit >>> 3)] |= (byte) (0x80 >>> (bit & 7));
        }
        count++;
    }

    public boolean mightContain(LinkKey key) {
        Probe probe = Probe.of(key);
        for (int i = 0; i < PROBES; i++) {
            long bit = bit(probe, i);
            if ((bytes[(int) (bit >>> 3)] & (0x80 >>> (bit & 7))) == 0) {
                return false;
            }
        }
        return true;
    }

    public long count() {
        return count;
    }

    byte[] bytes() {
        return bytes;
    }

    private long bit(Probe probe, int i) {
        return (probe.start() + i * probe.step()) % (bytes.length * 8L);
    }
}
