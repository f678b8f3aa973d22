package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;

/** A request to change a member's role. */
public record MemberRole(
        @Schema(example = "viewer") @NotNull Role role) {}
