package io.linkshard.create.analytics.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request to share the report of exactly one link, group, tag or import. */
public record NewShare(
        @Nullable String code,

        @Schema(description = "Of the link with that code") @Nullable
        String domain,

        @Nullable String group,
        @Schema(example = "spring") @Nullable String tag,

        @Schema(description = "The id of the import that made the links")
        @JsonProperty("import")
        @Range(min = 0, message = "search.not-an-import")
        @Nullable
        Long importId,

        @Schema(description = "The page's heading") @Nullable
        String name,

        @Nullable Instant expiresAt,
        @Nullable String password) {}
