package io.linkshard.create.link.code;

import com.dynatrace.hash4j.hashing.Hashing;
import io.linkshard.create.platform.mysql.Digests;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Turns digests and pool numbers into codes. Everything is keyed, so no outsider can work a code out. */
final class CodeGenerator {
    private static final int ROUNDS = 8;

    private final Alphabet alphabet;
    private final CodeSettings.Hash hash;
    private final byte[] key;

    CodeGenerator(Alphabet alphabet, CodeSettings.Hash hash, byte[] key) {
        this.alphabet = alphabet;
        this.hash = hash;
        this.key = key;
    }

    /** All 128 bits are used: 32 would reach only 4.3 of the 56.8 billion six-character codes. */
    String hashed(byte[] link, int attempt, byte[] nonce, int length) {
        byte[] input = ByteBuffer.allocate(key.length + link.length + Integer.BYTES + nonce.length)
                .put(key)
                .put(link)
                .putInt(attempt)
                .put(nonce)
                .array();
        return encode(
                hash == CodeSettings.Hash.MD5
                        ? Digests.md5(input)
                        : Hashing.murmur3_128().hashBytesTo128Bits(input).toByteArray(),
                length);
    }

    /** As unguessable as the seed, or as the key if the seed is known. */
    String random(byte[] seed, int attempt, int length) {
        return encode(Digests.sha256(key, seed, new byte[] {(byte) attempt}), length);
    }

    /**
     * A Feistel network over the code's two halves. It is a permutation whatever its round function, so different
     * numbers give different codes. Empty once the numbers have outrun the codes of this length.
     */
    Optional<String> pooled(long number, int length) {
        long leftSize = alphabet.combinations(length / 2);
        long rightSize = alphabet.combinations(length - length / 2);
        long left = number / rightSize;
        long right = number % rightSize;
        if (left >= leftSize) {
            return Optional.empty();
        }
        for (int round = 0; round < ROUNDS; round += 2) {
            left = (left + Long.remainderUnsigned(mix(right, round, length), leftSize)) % leftSize;
            right = (right + Long.remainderUnsigned(mix(left, round + 1, length), rightSize)) % rightSize;
        }
        return Optional.of(alphabet.encode(left, right, length));
    }

    private long mix(long half, int round, int length) {
        byte[] input = ByteBuffer.allocate(10)
                .putLong(half)
                .put((byte) round)
                .put((byte) length)
                .array();
        return ByteBuffer.wrap(Digests.sha256(key, input)).getLong();
    }

    private String encode(byte[] digest, int length) {
        ByteBuffer bits = ByteBuffer.wrap(digest);
        return alphabet.encode(bits.getLong(0), bits.getLong(8), length);
    }
}
