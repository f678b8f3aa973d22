package io.linkshard.common.internal;

/**
 * Asks whether a limited or password link leads to a blocked host. A redirect node cannot tell by itself, because no
 * cache holds such a link's destinations.
 */
public final class BlockCheck {
    private BlockCheck() {}

    /** @param directoryVersion the answer is by a deny list at least this new */
    public record Request(int domain, String code, long directoryVersion) {}

    public record Response(boolean blocked) {}
}
