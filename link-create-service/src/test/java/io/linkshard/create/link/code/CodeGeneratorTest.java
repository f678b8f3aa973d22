package io.linkshard.create.link.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodeGeneratorTest {
    private static final byte[] KEY = "one installation's key".getBytes(UTF_8);
    private static final byte[] NO_NONCE = {};

    private final CodeGenerator maker = new CodeGenerator(Alphabet.BASE62, CodeSettings.Hash.MURMUR3, KEY);

    @ParameterizedTest
    @EnumSource(CodeSettings.Hash.class)
    void hashedCodesSpreadEvenlyOverTheShards(CodeSettings.Hash hash) {
        CodeGenerator hashing = new CodeGenerator(Alphabet.BASE62, hash, KEY);
        int[] counts = new int[Shards.COUNT];
        for (int i = 0; i < 126_000; i++) {
            counts[
                    new ShortCode(hashing.hashed(("https://example.com/" + i).getBytes(UTF_8), 0, NO_NONCE, 6))
                            .shard()]++;
        }
        assertThat(IntStream.of(counts).boxed())
                .allSatisfy(count -> assertThat(count).isBetween(1_800, 2_200));
    }

    /** A 32-bit hash would give about 116 clashes here, against 9 for the whole space. */
    @Test
    void hashedCodesFillTheWholeSpace() {
        long distinct = IntStream.range(0, 1_000_000)
                .mapToObj(i -> maker.hashed(Integer.toString(i).getBytes(UTF_8), 0, NO_NONCE, 6))
                .distinct()
                .count();
        assertThat(1_000_000 - distinct).isLessThan(25);
    }

    @Test
    void theAttemptTheNonceAndTheKeyEachChangeTheCode() {
        byte[] link = "https://example.com".getBytes(UTF_8);
        CodeGenerator elsewhere =
                new CodeGenerator(Alphabet.BASE62, CodeSettings.Hash.MURMUR3, "another".getBytes(UTF_8));
        assertThat(List.of(
                        maker.hashed(link, 0, NO_NONCE, 6),
                        maker.hashed(link, 1, NO_NONCE, 6),
                        maker.hashed(link, 0, new byte[] {1}, 6),
                        elsewhere.hashed(link, 0, NO_NONCE, 6)))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource(Alphabet.class)
    void poolNumbersAreAPermutationOfAllCodes(Alphabet alphabet) {
        CodeGenerator pooling = new CodeGenerator(alphabet, CodeSettings.Hash.MURMUR3, KEY);
        long size = alphabet.combinations(3);
        assertThat(LongStream.range(0, size)
                        .mapToObj(n -> pooling.pooled(n, 3).orElseThrow())
                        .distinct()
                        .count())
                .isEqualTo(size);
        assertThat(pooling.pooled(size, 3)).isEmpty();
    }

    @Test
    void everyLengthIsSpeltInFull() {
        for (int length = CodeSettings.MIN_LENGTH; length <= CodeSettings.MAX_LENGTH; length++) {
            assertThat(List.of(
                            maker.pooled(0, length).orElseThrow(),
                            maker.random(KEY, 0, length),
                            maker.hashed(KEY, 0, NO_NONCE, length)))
                    .allMatch(Pattern.compile("[0-9A-Za-z]{" + length + "}").asMatchPredicate());
        }
    }
}
