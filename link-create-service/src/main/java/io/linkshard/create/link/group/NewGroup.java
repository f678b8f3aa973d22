package io.linkshard.create.link.group;

import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.CodeSettings;
import io.linkshard.create.link.code.Strategy;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request to make a group. */
public record NewGroup(
        @Schema(example = "Spring campaign") @NotNull String name,
        @Nullable String domain,
        @Nullable Strategy strategy,

        @Range(min = CodeSettings.MIN_LENGTH, max = CodeSettings.MAX_LENGTH) @Nullable
        Integer length,

        @Nullable AlphabetChoice alphabet) {}
