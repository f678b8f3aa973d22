package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AbTestTest {
    @Test
    void theTeaTastersFourCupsOutOfFourHaveFishersOneInSeventyOnEachSide() {
        AbTest verdict = verdict(variant("a", 4, 0), variant("b", 4, 4));

        assertThat(verdict.leader()).isEqualTo("b");
        assertThat(verdict.pValue()).isCloseTo(2.0 / 70, within(1e-12));
        assertThat(verdict.significant()).isTrue();
    }

    @Test
    void theSameRatesCouldBeChanceWithFewClicksAndNotWithMany() {
        assertThat(verdict(variant("a", 100, 6), variant("b", 100, 4)).significant())
                .isFalse();
        assertThat(verdict(variant("a", 10_000, 600), variant("b", 10_000, 400)).significant())
                .isTrue();
    }

    @Test
    void theLeaderHasTheBestRateAndMustBeatEveryRival() {
        AbTest verdict = verdict(variant("a", 9_000, 360), variant("b", 1_000, 90), variant("c", 10, 0));

        assertThat(verdict.leader()).isEqualTo("b");
        assertThat(verdict.significant()).isFalse();
    }

    @Test
    void equalVariantsAreCalledDifferentAtMostOnceInTwenty() {
        Random random = new Random(1);
        long wrong = IntStream.range(0, 1000)
                .mapToObj(test -> AbTest.of(Stream.of("a", "b", "c")
                        .map(name -> variant(
                                name,
                                400,
                                random.doubles(400).filter(draw -> draw < 0.1).count()))
                        .toList()))
                .filter(verdict -> requireNonNull(verdict).significant())
                .count();

        assertThat(wrong).isLessThanOrEqualTo(50);
    }

    @Test
    void levelVariantsHaveNoLeaderAndThoseWithoutConversionsNoVerdict() {
        assertThat(verdict(variant("a", 10, 1), variant("b", 20, 2))).isEqualTo(new AbTest(null, 1, false));
        assertThat(AbTest.of(List.of(variant("a", 10, 0), variant("b", 10, 0)))).isNull();
        assertThat(AbTest.of(List.of(variant("a", 10, 1), variant("b", 0, 0)))).isNull();
    }

    private static AbTest verdict(VariantResult... variants) {
        return requireNonNull(AbTest.of(List.of(variants)));
    }

    private static VariantResult variant(String name, long clicks, long converted) {
        return new VariantResult(
                name, clicks, converted, clicks == 0 ? 0 : (double) converted / clicks, converted, List.of());
    }
}
