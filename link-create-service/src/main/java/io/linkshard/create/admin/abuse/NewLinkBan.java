package io.linkshard.create.admin.abuse;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A request to ban a link. */
public record NewLinkBan(
        @Schema(description = "A short URL, or a code on the default domain", example = "promo") @NotNull
        String link,

        @CodePointLength(max = Bans.MAX_REASON) @Nullable String reason) {}
