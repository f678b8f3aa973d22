package io.linkshard.create.shortdomain;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A merge patch of a short domain. */
public record DomainPatch(
        @Nullable Scheme scheme,
        @Nullable String rootUrl,
        @Nullable String notFoundUrl,

        @Schema(description = "A retired domain's links work, but it takes no new ones") @Nullable
        Boolean retired,

        @Schema(description = "Whether a code may be typed in any case") @Nullable
        Boolean ignoreCase,

        @Nullable JsonNode appleAppSiteAssociation,
        @Nullable JsonNode assetLinks) {}
