package io.linkshard.create.account.workspace;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;

/** An administrator's request to make a workspace. */
public record NewWorkspace(
        @Schema(example = "Spring campaign") @NotNull String name,

        @Schema(description = "A username", example = "ann") @NotNull
        String owner) {}
