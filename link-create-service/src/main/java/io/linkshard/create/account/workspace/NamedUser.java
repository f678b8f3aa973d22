package io.linkshard.create.account.workspace;

/** A user whom a request names, to make them a member. */
record NamedUser(long id, String username, boolean disabled) {}
