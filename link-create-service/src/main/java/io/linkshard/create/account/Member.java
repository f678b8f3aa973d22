package io.linkshard.create.account;

/** A user as a workspace sees them. */
public record Member(long userId, String username, Role role) {}
