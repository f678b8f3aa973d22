package io.linkshard.create.analytics.scanner;

import io.linkshard.common.net.IpAddresses;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.util.Arrays;

/** A range of addresses that is no narrower than a network in the click log, and so never names one machine. */
final class Cidr {
    private final byte[] base;
    private final int bits;

    private Cidr(byte[] address, int bits) {
        this.base = cut(address, bits);
        this.bits = bits;
    }

    /** Without a prefix length, the text must be a network as the click log shows it. */
    static Cidr parse(String text) {
        String[] parts = text.strip().split("/", 2);
        byte[] address = IpAddresses.parse(parts[0]);
        if (address == null
                || (parts.length == 2
                        && !(parts[1].matches("[0-9]{1,3}") && Integer.parseInt(parts[1]) <= 8 * address.length))) {
            throw new InvalidValueException(Message.of("scanner.not-a-network"));
        }
        int kept = IpAddresses.keptBits(address);
        Cidr logged = new Cidr(address, kept);
        if (parts.length == 1 && Arrays.equals(address, logged.base)) {
            return logged;
        }
        if (parts.length == 1 || Integer.parseInt(parts[1]) > kept) {
            throw new InvalidValueException(Message.of("scanner.network-too-narrow", logged.toString()));
        }
        return new Cidr(address, Integer.parseInt(parts[1]));
    }

    /** @param network as the click log has it, which may be empty */
    boolean contains(String network) {
        byte[] address = IpAddresses.parse(network);
        return address != null && address.length == base.length && Arrays.equals(cut(address, bits), base);
    }

    @Override
    public String toString() {
        return IpAddresses.mask(base) + "/" + bits;
    }

    private static byte[] cut(byte[] address, int bits) {
        byte[] network = address.clone();
        network[bits / 8] &= (byte) (0xFF00 >> (bits % 8));
        Arrays.fill(network, bits / 8 + 1, network.length, (byte) 0);
        return network;
    }
}
