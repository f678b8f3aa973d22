package io.linkshard.create.analytics.scanner;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** A request to count a network's visits as bots' or as clicks. */
public record NewReclassification(
        @Schema(description = "A CIDR, no narrower than /24 for IPv4 and /48 for IPv6", example = "203.0.113.0/24")
        @NotNull
        String network,

        @Schema(description = "A date in UTC, or a time with an offset", example = "2030-01-31") @NotNull
        String from,

        @Schema(description = "A date, which is included, or a time, which is not", example = "2030-01-31") @NotNull
        String to,

        @Schema(description = "What the visits become", example = "click") @NotNull
        Target kind,

        @Schema(description = "With the kind click: only the bots that have this reason", example = "scanner") @Nullable
        String reason) {

    public enum Target {
        BOT,
        CLICK
    }
}
