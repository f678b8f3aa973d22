package io.linkshard.create.analytics.usage;

import io.linkshard.create.analytics.report.ResponseFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The query parameters of a list of usage. */
public record UsageParameters(
        @Schema(description = "The first month, such as 2030-01.") @Nullable
        String from,

        @Schema(description = "The last month.") @Nullable String to,
        @Nullable ResponseFormat format) {

    MonthRange toRange(int defaultMonths, Instant now) {
        return MonthRange.parse(from, to, defaultMonths, now);
    }
}
