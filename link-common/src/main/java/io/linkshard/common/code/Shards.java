package io.linkshard.common.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.List;
import java.util.stream.IntStream;

/** Where a code lives. Stored data depends on this function, so it can never change. */
public final class Shards {
    public static final int COUNT = 63;

    private Shards() {}

    /** MurmurHash3 (x86, 32 bits, seed 0) of the code's UTF-8 bytes, unsigned, modulo 63. */
    public static int of(ShortCode code) {
        return Integer.remainderUnsigned(
                Hashing.murmur3_32().hashBytesToInt(code.value().getBytes(UTF_8)), COUNT);
    }

    public static List<Integer> all() {
        return IntStream.range(0, COUNT).boxed().toList();
    }
}
