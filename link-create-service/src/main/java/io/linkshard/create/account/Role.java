package io.linkshard.create.account;

/** What a member or a key may do in a workspace. Each role includes those before it. */
public enum Role {
    VIEWER,
    EDITOR,
    OWNER
}
