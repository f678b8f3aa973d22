package io.linkshard.create.link.group;

import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.CodeSettings;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.platform.input.NotCleared;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A merge patch of a group. */
public record GroupPatch(
        @NotCleared @Nullable String name,
        @Nullable String domain,
        @Nullable Strategy strategy,

        @Range(min = CodeSettings.MIN_LENGTH, max = CodeSettings.MAX_LENGTH) @Nullable
        Integer length,

        @Nullable AlphabetChoice alphabet) {}
