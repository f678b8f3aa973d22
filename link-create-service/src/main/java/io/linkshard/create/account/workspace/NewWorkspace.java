package io.linkshard.create.account.workspace;

import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;

/** An administrator's request to make a workspace. */
public record NewWorkspace(
        @About(example = "Spring campaign") @NotNull String name,

        @About(value = "A username", example = "ann") @NotNull
        String owner) {}
