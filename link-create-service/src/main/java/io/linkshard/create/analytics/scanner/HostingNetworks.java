package io.linkshard.create.analytics.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.net.IpAddresses;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The addresses of hosting and mail-security companies. Which autonomous systems those are is our own list. Their
 * ranges come from the npm package {@code @ip-location-db/asn} (Route Views, DB-IP and the NRO; CC BY 4.0), which is
 * read when it is first needed.
 */
final class HostingNetworks {

    /** From the first address of each range to its last. */
    private static final NavigableMap<byte[], byte[]> RANGES = load();

    private HostingNetworks() {}

    static boolean contains(String network) {
        byte[] address = requireNonNull(IpAddresses.parse(network));
        Map.Entry<byte[], byte[]> range = RANGES.floorEntry(address);
        return range != null
                && range.getValue().length == address.length
                && Arrays.compareUnsigned(address, range.getValue()) <= 0;
    }

    private static NavigableMap<byte[], byte[]> load() {
        Set<String> systems = new HashSet<>();
        forEachLine(
                "/analytics/hosting-networks.txt",
                line -> systems.addAll(List.of(line.split("#", -1)[0].split(" ", -1))));
        NavigableMap<byte[], byte[]> ranges = new TreeMap<>(
                Comparator.<byte[]>comparingInt(address -> address.length).thenComparing(Arrays::compareUnsigned));
        for (String file : List.of("asn-ipv4.csv", "asn-ipv6.csv")) {
            forEachLine("/npm/@ip-location-db/asn/" + file, line -> {
                String[] cells = line.split(",", 4);
                if (systems.contains(cells[2])) {
                    ranges.put(
                            requireNonNull(IpAddresses.parse(cells[0])), requireNonNull(IpAddresses.parse(cells[1])));
                }
            });
        }
        return ranges;
    }

    private static void forEachLine(String resource, Consumer<String> handler) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(
                requireNonNull(HostingNetworks.class.getResourceAsStream(resource), resource), UTF_8))) {
            in.lines().forEach(handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
