package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The query parameters that give a report its range and its buckets. */
public record ReportParameters(
        @Schema(description = TimeParameters.FROM) @Nullable String from,
        @Schema(description = TimeParameters.TO) @Nullable String to,
        @Nullable Interval interval,
        @Schema(description = TimeParameters.TZ) @Nullable String tz) {

    /** Without a range it is the last 24 hours, 30 days, 12 weeks or 12 months. */
    StatsQuery toQuery(Instant now) {
        ZoneId zone = TimeParameters.zone(tz);
        Interval step = requireNonNullElse(interval, Interval.DAY);
        Instant end = requireNonNullElse(TimeParameters.to(to, zone), now.plusMillis(1));
        Instant start = requireNonNullElse(
                TimeParameters.from(from, zone),
                step.defaultStart(end.minusMillis(1).atZone(zone)).toInstant());
        return new StatsQuery(start, end, step, zone, StatsQuery.DEFAULT_TOP, false);
    }
}
