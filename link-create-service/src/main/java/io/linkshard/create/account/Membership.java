package io.linkshard.create.account;

/** A workspace as one of its members sees it. */
public record Membership(long workspaceId, String name, Role role) {}
