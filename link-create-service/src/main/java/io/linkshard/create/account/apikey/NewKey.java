package io.linkshard.create.account.apikey;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request to make a key. */
public record NewKey(
        @Schema(example = "SMS sender") @NotNull String name,
        @Schema(description = "editor by default") @Nullable Role role,
        @Nullable Instant expiresAt,

        @Schema(description = "Requests a second. Only an administrator may exceed the default, or give 0 for no limit")
        @Range(min = 0, max = AccountSettings.MAX_RATE)
        @Nullable
        Integer rateLimit,

        @Schema(description = "Limits the key to sending conversions. Its role is then editor") @Nullable
        KeyScope scope) {

    public NewKey(String name, @Nullable Role role, @Nullable Instant expiresAt, @Nullable Integer rateLimit) {
        this(name, role, expiresAt, rateLimit, null);
    }
}
