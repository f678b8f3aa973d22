package io.linkshard.create.shortdomain;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** A request to register a short domain. */
public record NewDomain(
        @Schema(description = "With its port, if that is not 80 or 443", example = "go.example.org") @NotNull
        String host,

        @Schema(description = "Of its short URLs; https by default") @Nullable
        Scheme scheme,

        @Schema(description = "Where its / leads") @Nullable String rootUrl,

        @Schema(description = "Where its unknown codes lead") @Nullable
        String notFoundUrl) {}
