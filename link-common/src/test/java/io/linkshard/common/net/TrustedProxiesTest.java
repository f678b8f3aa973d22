package io.linkshard.common.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustedProxiesTest {
    private final TrustedProxies proxies =
            new TrustedProxies(List.of("10.0.0.0/9", "fd00::/8", "192.0.2.7"), "X-Forwarded-For");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9     | 198.51.100.1                        | 203.0.113.9
            10.128.0.1      | 198.51.100.1                        | 10.128.0.1
            10.127.0.1      | 198.51.100.1                        | 198.51.100.1
            10.0.0.1        | 1.1.1.1, 198.51.100.1, 192.0.2.7    | 198.51.100.1
            10.0.0.1        | 198.51.100.1:4711                   | 198.51.100.1
            fd00::1         | [2001:db8::5]:443                   | 2001:db8::5
            ::ffff:10.0.0.1 | 2001:db8::5                         | 2001:db8::5
            10.0.0.1        | 198.51.100.1, unknown               | 10.0.0.1
            10.0.0.1        | 10.0.0.3,10.0.0.2                   | 10.0.0.3
            10.0.0.1        | ''                                  | 10.0.0.1
            """)
    void theClientIsTheFirstUntrustedHopFromTheRight(String peer, String forwardedFor, String client) {
        assertThat(proxies.client(IpAddresses.parse(peer), forwardedFor))
                .isNotNull()
                .isEqualTo(IpAddresses.parse(client));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            for=198.51.100.1                                    | 198.51.100.1
            proto=https; For="198.51.100.1:4711";by=10.0.0.1    | 198.51.100.1
            for="[2001:db8::5]:443"                             | 2001:db8::5
            for=192.0.2.1, for=198.51.100.1, for=10.0.0.2       | 198.51.100.1
            for="192.0.2.1, for=198.51.100.1                    | 198.51.100.1
            for=198.51.100.1;host="a,for=192.0.2.1;b"           | 198.51.100.1
            for=198.51.100.1;host="a\\",for=192.0.2.1;b"      | 198.51.100.1
            for=192.0.2.1, for=unknown                          | 10.0.0.1
            for=192.0.2.1, for=_hidden                          | 10.0.0.1
            for=192.0.2.1, proto=https                          | 10.0.0.1
            198.51.100.1                                        | 10.0.0.1
            """)
    void forwardedIsReadFromTheRightToo(String header, String client) {
        TrustedProxies standard = new TrustedProxies(List.of("10.0.0.0/8"), "Forwarded");
        assertThat(standard.client(IpAddresses.parse("10.0.0.1"), header)).isEqualTo(IpAddresses.parse(client));
    }

    @Test
    void aBadHeaderNameNamesTheSetting() {
        assertThatThrownBy(() -> new TrustedProxies(List.of(), "Forwarded, X-Real-IP"))
                .hasMessageContaining("link.client-address-header");
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.com", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1"})
    void aBadNetworkNamesTheSetting(String network) {
        assertThatThrownBy(() -> new TrustedProxies(List.of(network), "X-Forwarded-For"))
                .hasMessageContaining("link.trusted-proxies");
    }

    @Test
    void maskingKeepsOnlyTheNetwork() {
        assertThat(IpAddresses.mask(IpAddresses.parse("203.0.113.77"))).isEqualTo("203.0.113.0");
        assertThat(IpAddresses.mask(IpAddresses.parse("2001:db8:1:2:3:4:5:6"))).isEqualTo("2001:db8:1::");
    }
}
