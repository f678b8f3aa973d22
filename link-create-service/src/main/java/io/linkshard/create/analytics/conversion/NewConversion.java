package io.linkshard.create.analytics.conversion;

import io.linkshard.common.code.ShortCode;
import io.linkshard.create.link.LinkOptions;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A sale, a sign-up or the like, as its sender reports it. It names one of a click, a code and an external id. */
public record NewConversion(
        @Schema(
                description = "Your own id for it. One that was sent before counts no second time",
                example = "order-1042")
        @NotNull
        @CodePointLength(max = 255)
        String id,

        @Schema(example = "purchase") @NotNull String name,

        @Schema(description = "From the link's clickIdParameter, a webhook or the click log") @Nullable
        String clickId,

        @Schema(description = "A link's code", example = "spring")
        @CodePointLength(max = ShortCode.MAX_LENGTH)
        @Nullable
        String code,

        @Schema(description = "The code's short domain, unless it is the default one")
        @CodePointLength(max = 300)
        @Nullable
        String domain,

        @Schema(description = "Of several links that have it, the one that was clicked last gets the conversion")
        @CodePointLength(max = LinkOptions.MAX_EXTERNAL_ID)
        @Nullable
        String externalId,

        @Schema(description = "A decimal number as a string, with up to 15 digits before the point and 8 after it")
        @Nullable
        String amount,

        @Schema(description = "An ISO 4217 code; required with an amount") @Nullable
        String currency,

        @Schema(description = "When it happened; now by default") @Nullable
        Instant time) {}
