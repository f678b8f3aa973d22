package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;

/** A user as a workspace sees them. */
public record Member(long userId, String username, Role role, boolean disabled) {}
