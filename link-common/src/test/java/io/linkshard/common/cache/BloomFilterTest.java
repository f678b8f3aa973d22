package io.linkshard.common.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BloomFilterTest {

    @Test
    void aFullFilterHoldsEveryLinkAndPassesOneGuessInAThousand() {
        BloomFilter filter = new BloomFilter(50_000);
        IntStream.range(0, 50_000).forEach(i -> filter.add(LinkKey.of(0, "link" + i)));

        assertThat(IntStream.range(0, 50_000).allMatch(i -> filter.mightContain(LinkKey.of(0, "link" + i))))
                .isTrue();
        assertThat(IntStream.range(0, 500_000)
                        .filter(i -> filter.mightContain(LinkKey.of(0, "guess" + i)))
                        .count())
                .isBetween(400L, 600L);
    }

    @Test
    void aNearlyFullFilterGrowsUnlessRedisCouldHoldNoLarger() {
        assertThat(state(14_400, 890).shouldGrow()).isFalse();
        assertThat(state(14_400, 910).shouldGrow()).isTrue();
        assertThat(state(8 * BloomFilter.MAX_BYTES, 400_000_000).shouldGrow()).isFalse();
    }

    private static ShardState state(long bits, long count) {
        return new ShardState(1, 1, count, 0, bits, count, 0, 0);
    }
}
