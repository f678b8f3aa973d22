package io.linkshard.create.analytics.store;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What to count. All times are whole {@link QuarterHours}, and the range leaves out {@code to}.
 *
 * @param bucketStarts of the series, in order. The first may be before {@code from}.
 * @param top how many values of each breakdown are wanted
 */
public record CountQuery(
        Instant from,
        Instant to,
        ValueFilters filters,
        List<Instant> bucketStarts,
        boolean seriesVisitors,
        int top,
        int topLinks) {

    int firstQuarter() {
        return QuarterHours.of(from.toEpochMilli());
    }

    int endQuarter() {
        return QuarterHours.of(to.toEpochMilli());
    }

    /** From a quarter-hour to the index of its bucket. */
    public IntUnaryOperator bucketOf() {
        int[] firstQuarters = bucketStarts.stream()
                .mapToInt(start -> QuarterHours.of(start.toEpochMilli()))
                .toArray();
        return quarter -> {
            int found = Arrays.binarySearch(firstQuarters, quarter);
            return found >= 0 ? found : Math.max(0, -found - 2);
        };
    }
}
