package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The query parameters that say how much a report shows. */
public record DetailParameters(
        @Schema(description = "How many values a breakdown names.") @Nullable
        Integer top,

        @Schema(description = "Give each bucket its visitors.") @Nullable
        Boolean seriesVisitors,

        @Schema(description = "Add the totals and series of the period before.") @Nullable
        Comparison compare) {

    public enum Comparison {
        PREVIOUS
    }

    StatsQuery applyTo(StatsQuery query) {
        int values = requireNonNullElse(top, StatsQuery.DEFAULT_TOP);
        StatsQuery.requireBetweenOneAnd("top", values, StatsQuery.MAX_TOP);
        return query.withTop(values)
                .withSeriesVisitors(requireNonNullElse(seriesVisitors, false))
                .withPrevious(compare != null);
    }
}
