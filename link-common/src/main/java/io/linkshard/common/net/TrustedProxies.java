package io.linkshard.common.net;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proxies whose forwarding headers are trusted. Anyone can write such a header, so by default there are none. */
public final class TrustedProxies {
    private final List<Network> networks;

    /** @param cidrs such as {@code 10.0.0.0/8}; a bare address stands for itself */
    public TrustedProxies(List<String> cidrs) {
        networks =
                cidrs.stream().filter(cidr -> !cidr.isBlank()).map(Network::new).toList();
    }

    public boolean trusts(byte[] address) {
        for (Network network : networks) {
            if (network.contains(address)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The first hop from the right that is not a trusted proxy. Whatever stands to its left is the client's own claim.
     *
     * @param forwardedFor every X-Forwarded-For header, joined by commas
     */
    byte[] client(byte[] peer, @Nullable String forwardedFor) {
        if (forwardedFor == null) {
            return peer;
        }
        byte[] client = peer;
        for (int end = forwardedFor.length(); end > 0 && trusts(client); ) {
            int comma = forwardedFor.lastIndexOf(',', end - 1);
            byte[] hop = IpAddresses.parse(forwardedFor.substring(comma + 1, end));
            if (hop == null) {
                break;
            }
            client = hop;
            end = comma;
        }
        return client;
    }

    private static final class Network {
        private final byte[] base;
        private final int bits;

        Network(String cidr) {
            String[] parts = cidr.strip().split("/", 2);
            byte[] address = IpAddresses.parse(parts[0]);
            if (address == null
                    || (parts.length == 2
                            && !(parts[1].matches("\\d{1,3}") && Integer.parseInt(parts[1]) <= address.length * 8))) {
                throw new IllegalArgumentException(
                        "link.trusted-proxies (LINK_TRUSTED_PROXIES): '" + cidr + "' is no network such as 10.0.0.0/8");
            }
            base = address;
            bits = parts.length == 2 ? Integer.parseInt(parts[1]) : address.length * 8;
        }

        boolean contains(byte[] address) {
            int whole = bits / 8;
            return address.length == base.length
                    && Arrays.equals(address, 0, whole, base, 0, whole)
                    && (bits % 8 == 0 || ((address[whole] ^ base[whole]) & 0xff) >> (8 - bits % 8) == 0);
        }
    }
}
