package io.linkshard.create.analytics.conversion;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A conversion as it was first taken in. It says nothing of the person, since a shop's limited key gets it. */
public record ConversionReceipt(
        String id,
        String name,
        @Nullable String amount,
        @Nullable String currency,
        Instant time,
        @Nullable String clickId,

        @Schema(description = "Null, like domain, while the conversion waits for its click to be counted") @Nullable
        String code,

        @Nullable String domain) {}
