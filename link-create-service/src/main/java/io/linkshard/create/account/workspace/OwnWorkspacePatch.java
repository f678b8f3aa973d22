package io.linkshard.create.account.workspace;

import io.linkshard.create.platform.input.NotCleared;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An owner's merge patch of their workspace. */
public record OwnWorkspacePatch(
        @Schema(example = "Spring campaign") @NotCleared @Nullable
        String name,

        @Schema(description = "Whether members who have a password must also have a second factor")
        @NotCleared
        @Nullable
        Boolean requireSecondFactor) {}
