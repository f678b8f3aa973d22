package io.linkshard.redirect.visit;

/** What became of a request, as metrics count it. */
public enum VisitOutcome {
    REDIRECTED,
    /** Sent to an ended link's fallback URL. */
    FALLBACK,
    NOT_FOUND,
    GONE,
    UNAVAILABLE,
    /** A preview, the neutral page or the password form. */
    PAGE,
    /** A wrong password, or too many of them. */
    DENIED,
    /** The root, robots.txt, the icon, or a request that makes no sense. */
    OTHER
}
