package io.linkshard.create.link;

/** What a visit to the link would meet. */
public enum LinkStatus {
    ACTIVE,
    SCHEDULED,
    EXPIRED,
    USED_UP,
    DISABLED,
    BANNED,
    /** Archived, and its row in the history table is missing. */
    DAMAGED,
    DELETED
}
