package io.linkshard.create.link.input;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request for one destination of an A/B test. */
public record VariantInput(
        @Schema(example = "https://example.com/b") @NotNull String url,

        @Schema(description = "1 by default") @Range(min = 1, max = 1_000_000) @Nullable
        Integer weight) {}
