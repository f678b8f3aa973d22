package io.linkshard.create.account.workspace;

import io.linkshard.create.platform.input.NotCleared;
import io.swagger.v3.oas.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** An administrator's merge patch of a workspace. */
public record WorkspacePatch(
        @NotCleared @Nullable String name,

        @Schema(description = "New links a month; null for the installation's default")
        @Range(min = 0, max = 1_000_000_000_000L)
        @Nullable
        Long linkQuota) {}
