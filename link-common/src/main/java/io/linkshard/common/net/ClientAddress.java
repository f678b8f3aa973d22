package io.linkshard.common.net;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The address that a request came from, behind any trusted proxies. The header is parsed only when it is needed. */
public final class ClientAddress {
    /** The hops that count are on the right, so this much of the header's end is kept. */
    private static final int MAX_HEADER = 512;

    private final TrustedProxies proxies;
    private final byte[] peer;

    /** Null unless the peer is a trusted proxy. */
    private final @Nullable String forwardedFor;

    /**
     * @param peer the other end of the connection
     * @param headers gives every value of the request's header with a name
     */
    public ClientAddress(TrustedProxies proxies, byte[] peer, Function<String, List<String>> headers) {
        this.proxies = proxies;
        this.peer = peer;
        if (proxies.trusts(peer)) {
            String hops = String.join(",", headers.apply(proxies.addressHeader()));
            forwardedFor = hops.substring(Math.max(0, hops.length() - MAX_HEADER));
        } else {
            forwardedFor = null;
        }
    }

    /** Whether the request's other forwarding headers can be trusted too. */
    public boolean viaTrustedProxy() {
        return forwardedFor != null;
    }

    /** The whole address, which must be neither stored nor logged. */
    public byte[] full() {
        return proxies.client(peer, forwardedFor);
    }

    public String masked() {
        return IpAddresses.mask(full());
    }
}
