package io.linkshard.create.analytics.report;

import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Which of a link's variants converts best, and whether that could be chance.
 *
 * @param leader null if the best are level
 * @param pValue how likely so large a gap to the closest rival is if the two are equally good, by Fisher's exact test
 * @param significant whether {@code pValue} is below 0.05
 */
public record AbTest(@Nullable String leader, double pValue, boolean significant) {
    private static final double THRESHOLD = 0.05;

    /**
     * Null unless two variants have clicks and one of those a conversion. The leader has to beat every rival, and each
     * test is two-sided, which allows for the leader being picked after the fact.
     */
    static @Nullable AbTest of(List<VariantResult> variants) {
        List<VariantResult> ranked = variants.stream()
                .filter(variant -> variant.clicks() > 0)
                .sorted(Comparator.comparingDouble(VariantResult::conversionRate)
                        .reversed())
                .toList();
        if (ranked.size() < 2 || ranked.get(0).convertedClicks() == 0) {
            return null;
        }
        VariantResult leader = ranked.get(0);
        if (leader.conversionRate() == ranked.get(1).conversionRate()) {
            return new AbTest(null, 1, false);
        }
        double pValue = ranked.stream()
                .skip(1)
                .mapToDouble(rival -> pValue(leader, rival))
                .max()
                .orElseThrow();
        return new AbTest(leader.value(), pValue, pValue < THRESHOLD);
    }

    private static double pValue(VariantResult leader, VariantResult rival) {
        // The distribution takes ints. Scaling down can only understate the evidence.
        long scale = (leader.clicks() + rival.clicks()) / Integer.MAX_VALUE + 1;
        int clicks = (int) (leader.clicks() / scale);
        int rivalClicks = (int) (rival.clicks() / scale);
        int converted = (int) Math.min(clicks, leader.convertedClicks() / scale);
        int rivalConverted = (int) Math.min(rivalClicks, rival.convertedClicks() / scale);
        var byChance = new HypergeometricDistribution(null, clicks + rivalClicks, converted + rivalConverted, clicks);
        return Math.min(1, 2 * byChance.upperCumulativeProbability(converted));
    }
}
