package io.linkshard.create.analytics.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A shared report as its workspace sees it. */
@Schema(name = "SharedReport")
public record ShareView(
        long id,
        String url,
        @Nullable String name,
        @Nullable String code,
        @Nullable String domain,

        @Schema(description = "Null also when the shared group has been deleted") @Nullable
        String group,

        @Nullable String tag,
        @JsonProperty("import") @Nullable Long importId,
        boolean hasPassword,
        @Nullable Instant expiresAt,
        boolean expired,

        @Schema(description = "The username of who shared it") @Nullable
        String createdBy,

        Instant createdAt) {}
