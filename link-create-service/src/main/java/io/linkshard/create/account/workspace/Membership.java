package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;

/** A workspace as one of its members sees it. */
public record Membership(long workspaceId, String name, Role role, boolean requireSecondFactor) {}
