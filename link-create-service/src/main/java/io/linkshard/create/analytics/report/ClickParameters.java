package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.store.ClickFilter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The query parameters of a list of clicks. */
public record ClickParameters(
        @Schema(description = TimeParameters.FROM) @Nullable String from,
        @Schema(description = TimeParameters.TO) @Nullable String to,
        @Schema(description = TimeParameters.TZ) @Nullable String tz,
        ClickFilter.@Nullable Kind kind,
        @Nullable ResponseFormat format) {

    ClickFilter toFilter() {
        ZoneId zone = TimeParameters.zone(tz);
        return new ClickFilter(
                requireNonNullElse(TimeParameters.from(from, zone), Instant.EPOCH),
                requireNonNullElse(TimeParameters.to(to, zone), ClickFilter.END_OF_TIME),
                requireNonNullElse(kind, ClickFilter.Kind.CLICK));
    }
}
