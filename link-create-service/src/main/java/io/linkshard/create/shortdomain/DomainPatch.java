package io.linkshard.create.shortdomain;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A merge patch of a short domain. */
public record DomainPatch(
        @Nullable Scheme scheme,
        @Nullable String rootUrl,
        @Nullable String notFoundUrl,

        @Schema(description = "A retired domain's links work, but it takes no new ones") @Nullable
        Boolean retired) {}
