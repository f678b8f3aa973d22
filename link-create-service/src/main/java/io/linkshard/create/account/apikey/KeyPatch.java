package io.linkshard.create.account.apikey;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.platform.input.NotCleared;
import io.swagger.v3.oas.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A merge patch of a key. */
public record KeyPatch(
        @NotCleared @Nullable String name,

        @Schema(description = "As for a new key; null for the default")
        @Range(min = 0, max = AccountSettings.MAX_RATE)
        @Nullable
        Integer rateLimit) {}
