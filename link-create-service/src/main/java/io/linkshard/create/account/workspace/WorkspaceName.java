package io.linkshard.create.account.workspace;

import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;

/** An owner's request to rename their workspace. */
public record WorkspaceName(
        @About(example = "Spring campaign") @NotNull String name) {}
