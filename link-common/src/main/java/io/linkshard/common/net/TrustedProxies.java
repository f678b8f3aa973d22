package io.linkshard.common.net;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The proxies whose forwarding headers are trusted. Anyone can write such a header, so by default there are none. */
public final class TrustedProxies {
    public static final String DEFAULT_HEADER = "X-Forwarded-For";

    private final List<Network> networks;
    private final String addressHeader;

    /**
     * @param cidrs such as {@code 10.0.0.0/8}; a bare address stands for itself
     * @param addressHeader the one header that names the client. A proxy passes on the others as the client wrote them.
     */
    public TrustedProxies(List<String> cidrs, String addressHeader) {
        if (!addressHeader.matches("[A-Za-z0-9_-]+")) {
            throw new IllegalArgumentException("link.client-address-header (LINK_CLIENT_ADDRESS_HEADER) must be one"
                    + " header's name, such as Forwarded or CF-Connecting-IP");
        }
        this.addressHeader = addressHeader.toLowerCase(Locale.ROOT);
        networks =
                cidrs.stream().filter(cidr -> !cidr.isBlank()).map(Network::new).toList();
    }

    /** In lower case. */
    public String addressHeader() {
        return addressHeader;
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
     * @param forwardedFor every value of the {@link #addressHeader}, joined by commas
     */
    byte[] client(byte[] peer, @Nullable String forwardedFor) {
        if (forwardedFor == null) {
            return peer;
        }
        boolean standard = addressHeader.equals(ForwardedHeader.NAME);
        byte[] client = peer;
        for (int end = forwardedFor.length(); end > 0 && trusts(client); ) {
            int comma = standard
                    ? ForwardedHeader.lastSeparator(forwardedFor, ',', end)
                    : forwardedFor.lastIndexOf(',', end - 1);
            String element = forwardedFor.substring(comma + 1, end);
            byte[] hop = standard ? ForwardedHeader.address(element) : IpAddresses.parse(element);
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
