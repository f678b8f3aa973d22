package io.linkshard.create.link.code;

/** How a code is chosen when the caller brings none. */
public enum Strategy {
    /** From the link itself, so that asking twice gives one link. */
    HASH,
    /** From a permuted counter, so that such codes never clash with each other. */
    POOL,
    /** Unguessable. */
    RANDOM
}
