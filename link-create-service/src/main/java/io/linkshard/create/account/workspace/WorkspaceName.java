package io.linkshard.create.account.workspace;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;

/** An owner's request to rename their workspace. */
public record WorkspaceName(
        @Schema(example = "Spring campaign") @NotNull String name) {}
