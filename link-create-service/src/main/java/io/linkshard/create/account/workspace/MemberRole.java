package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;

/** A request to change a member's role. */
public record MemberRole(@About(example = "viewer") @NotNull Role role) {}
