package io.linkshard.common.net;

import io.netty.util.NetUtil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** IP addresses as bytes. Nothing here asks DNS. */
public final class IpAddresses {
    private IpAddresses() {}

    /** Reads an address as proxies write it, with or without brackets and port; null if it is none. */
    public static byte @Nullable [] parse(String text) {
        String address = text.strip();
        int colon = address.indexOf(':');
        if (address.startsWith("[") && address.indexOf(']') > 0) {
            address = address.substring(1, address.indexOf(']'));
        } else if (colon > 0 && colon == address.lastIndexOf(':')) {
            address = address.substring(0, colon);
        }
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(address);
        return bytes != null && isMappedIpv4(bytes) ? Arrays.copyOfRange(bytes, 12, 16) : bytes;
    }

    /** The network only, which is all that may be stored or logged: 24 bits of IPv4, 48 of IPv6. */
    public static String mask(byte[] address) {
        byte[] network = address.clone();
        Arrays.fill(network, keptBits(address) / 8, address.length, (byte) 0);
        return NetUtil.bytesToIpAddress(network);
    }

    /** How much of the address {@link #mask} keeps. */
    public static int keptBits(byte[] address) {
        return address.length == 4 ? 24 : 48;
    }

    private static boolean isMappedIpv4(byte[] bytes) {
        return bytes.length == 16
                && Arrays.equals(bytes, 0, 10, new byte[10], 0, 10)
                && bytes[10] == -1
                && bytes[11] == -1;
    }
}
