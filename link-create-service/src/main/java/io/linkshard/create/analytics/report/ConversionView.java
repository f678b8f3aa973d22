package io.linkshard.create.analytics.report;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One conversion, with its link. */
public record ConversionView(
        @Schema(description = "The sender's; null after an erasure") @Nullable
        String id,

        String name,
        @Nullable String amount,
        @Nullable String currency,
        Instant time,
        String code,
        String domain,
        String shortUrl,
        @Schema(description = "The link's") @Nullable String externalId,

        @Schema(description = "Null if no click is known to have led to it") @Nullable
        String clickId,

        @Nullable String variant) {}
