package io.linkshard.create.account;

import java.io.Serializable;

/** What a session keeps of a user who gave the right password. It is void once the password changes. */
public record SignIn(long userId, long passwordVersion) implements Serializable {}
