package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** A request to add a user to a workspace. */
public record NewMember(
        @About(example = "ann") @NotNull String username,
        @About("editor by default") @Nullable Role role) {}
