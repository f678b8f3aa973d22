package io.linkshard.create.admin.abuse;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A request to ban a user. */
public record NewUserBan(
        @Schema(example = "ann") @NotNull @CodePointLength(max = 64)
        String username,

        @CodePointLength(max = Bans.MAX_REASON) @Nullable String reason) {}
