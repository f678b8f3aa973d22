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

        assertThat(IntStream.range(0, 50_000).allMatch(i -> filter.mightHold(LinkKey.of(0, "link" + i))))
                .isTrue();
        assertThat(IntStream.range(0, 500_000)
                        .filter(i -> filter.mightHold(LinkKey.of(0, "guess" + i)))
                        .count())
                .isBetween(400L, 600L);
    }
}
