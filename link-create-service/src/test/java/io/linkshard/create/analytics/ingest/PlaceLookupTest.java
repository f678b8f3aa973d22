package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.geo.GeoDatabase;
import io.linkshard.common.net.IpAddresses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceLookupTest {
    private static final Map<String, Object> LINKOPING =
            Map.of("country", Map.of("iso_code", "SE"), "city", Map.of("names", Map.of("en", "Linköping")));

    @TempDir
    Path folder;

    @Test
    void bothLayoutsOfFileAreRead() throws IOException {
        PlaceLookup.Place expected = new PlaceLookup.Place("SE", "Linköping, SE");
        assertThat(places(LINKOPING).of("89.160.20.0", null)).isEqualTo(expected);
        assertThat(places(Map.of("country_code", "SE", "country", "Sweden", "city", "Linköping"))
                        .of("89.160.20.0", null))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "81.2.69.142, London, GB",
        "89.160.20.112, Linköping, SE",
        "175.16.199.1, Changchun, CN",
        "2001:480::1, San Diego, US"
    })
    void aMaskedAddressIsPlacedByMaxMindsOwnFile(String address, String city, String country) {
        PlaceLookup places = new PlaceLookup(new GeoSettings("src/test/data/GeoLite2-City-Test.mmdb"));
        assertThat(places.of(IpAddresses.mask(IpAddresses.parse(address)), null))
                .isEqualTo(new PlaceLookup.Place(country, city + ", " + country));
    }

    @Test
    void theBundledFileGivesCountriesUnlessTheOperatorHasChosen() throws IOException {
        PlaceLookup bundled = new PlaceLookup(new GeoSettings(""));
        assertThat(bundled.of("131.159.0.0", null)).isEqualTo(new PlaceLookup.Place("DE", ""));
        assertThat(bundled.of("2001:4ca0::", null).country()).isEqualTo("DE");
        assertThat(places(LINKOPING).of("131.159.0.0", null).country()).isEmpty();
        assertThat(new PlaceLookup(new GeoSettings("none"))
                        .of("131.159.0.0", null)
                        .country())
                .isEmpty();
    }

    /** Rules look up the whole address, and reports its network. */
    @Test
    void aCountryThatIsAPlainStringServesRulesAndReports() throws IOException {
        String ipinfo = file(Map.of("country", "SE", "country_name", "Sweden"));
        assertThat(new GeoDatabase(ipinfo)
                        .locate(IpAddresses.parse("89.160.20.113"))
                        .country())
                .isEqualTo("SE");
        assertThat(new PlaceLookup(new GeoSettings(ipinfo))
                        .of("89.160.20.0", null)
                        .country())
                .isEqualTo("SE");
    }

    @Test
    void anAddressThatTheFileLacksIsNowhere() throws IOException {
        PlaceLookup places = places(LINKOPING);
        assertThat(Stream.of("203.0.113.0", "example.com", null).map(network -> places.of(network, null)))
                .containsOnly(new PlaceLookup.Place("", ""));
    }

    @Test
    void aProxysCountryStandsAndDropsACityElsewhere() throws IOException {
        PlaceLookup places = places(LINKOPING);
        assertThat(places.of("89.160.20.0", "NO")).isEqualTo(new PlaceLookup.Place("NO", ""));
        assertThat(places.of("89.160.20.0", "SE").city()).isEqualTo("Linköping, SE");
        assertThat(places.of("89.160.20.0", "XX").country()).isEqualTo("SE");
        assertThat(new PlaceLookup(new GeoSettings("")).of("89.160.20.0", "de"))
                .isEqualTo(new PlaceLookup.Place("DE", ""));
    }

    @Test
    void aFileThatIsNoMmdbStopsTheStart() throws IOException {
        Path file = Files.writeString(folder.resolve("page.html"), "<html>Not found</html>");
        assertThatThrownBy(() -> new PlaceLookup(new GeoSettings(file.toString())))
                .hasMessageContaining("link.geo.database");
    }

    private PlaceLookup places(Map<String, Object> record) throws IOException {
        return new PlaceLookup(new GeoSettings(file(record)));
    }

    /** An MMDB file that knows only 89.160.20.112/28: one node for each of its bits. */
    private String file(Map<String, Object> record) throws IOException {
        var file = new ByteArrayOutputStream();
        int network = ByteBuffer.wrap(IpAddresses.parse("89.160.20.112")).getInt();
        int nodes = 28;
        for (int bit = 0; bit < nodes; bit++) {
            String onward = "%06x".formatted(bit + 1 < nodes ? bit + 1 : nodes + 16);
            String none = "%06x".formatted(nodes);
            file.writeBytes(HexFormat.of().parseHex((network << bit) < 0 ? none + onward : onward + none));
        }
        file.writeBytes(new byte[16]);
        encode(record, file);
        file.writeBytes(HexFormat.of().parseHex("abcdef"));
        file.writeBytes("MaxMind.com".getBytes(UTF_8));
        encode(
                Map.of(
                        "binary_format_major_version",
                        2,
                        "binary_format_minor_version",
                        0,
                        "build_epoch",
                        BigInteger.ONE,
                        "database_type",
                        "Test",
                        "description",
                        Map.of(),
                        "languages",
                        List.of(),
                        "ip_version",
                        4,
                        "node_count",
                        (long) nodes,
                        "record_size",
                        24),
                file);
        Path path = Files.write(Files.createTempFile(folder, "places", ".mmdb"), file.toByteArray());
        return path.toString();
    }

    /** Only as much of the format as is needed: short strings, one-byte numbers and empty lists. */
    private static void encode(Object value, ByteArrayOutputStream out) {
        if (value instanceof Map<?, ?> map) {
            out.write(0xE0 | map.size());
            map.forEach((key, item) -> {
                encode(key, out);
                encode(item, out);
            });
        } else if (value instanceof String text) {
            out.write(0x40 | text.getBytes(UTF_8).length);
            out.writeBytes(text.getBytes(UTF_8));
        } else if (value instanceof Number number) {
            out.writeBytes(
                    HexFormat.of().parseHex(number instanceof Integer ? "a1" : number instanceof Long ? "c1" : "0102"));
            out.write(number.intValue());
        } else {
            out.writeBytes(HexFormat.of().parseHex("0004"));
        }
    }
}
