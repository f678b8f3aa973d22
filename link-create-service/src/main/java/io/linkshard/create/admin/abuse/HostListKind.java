package io.linkshard.create.admin.abuse;

/** The two lists of destination hosts. */
public enum HostListKind {
    /** Refused as destinations; links that lead there answer 410. */
    BLOCKED,
    /** If there is any, new destinations must be among these. */
    ALLOWED
}
