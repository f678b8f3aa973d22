package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** A request to add a user to a workspace. */
public record NewMember(
        @Schema(example = "ann") @NotNull String username,
        @Schema(description = "editor by default") @Nullable Role role) {}
