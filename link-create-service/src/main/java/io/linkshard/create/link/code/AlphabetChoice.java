package io.linkshard.create.link.code;

/** The alphabet that a link, a group or an import asks for. */
public enum AlphabetChoice {
    /** The installation's. */
    STANDARD,
    READABLE
}
