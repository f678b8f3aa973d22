package io.linkshard.create.analytics.scanner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworksTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            203.0.113.77/24, 203.0.113.0/24,  203.0.113.0,     203.0.112.0
            203.0.113.0,     203.0.113.0/24,  203.0.113.0,     203.0.114.0
            203.0.113.0/23,  203.0.112.0/23,  203.0.112.0,     203.0.111.0
            0.0.0.0/0,       0.0.0.0/0,       8.8.8.0,         2001:db8::
            2001:DB8:1::/32, 2001:db8::/32,   2001:db8:ffff::, 2001:db9::
            2001:db8:1::,    2001:db8:1::/48, 2001:db8:1::,    ''
            """)
    void aCidrIsStoredWithoutItsHostBits(String given, String stored, String inside, String outside) {
        Cidr network = Cidr.parse(given);

        assertThat(network).hasToString(stored);
        assertThat(network.contains(inside)).isTrue();
        assertThat(network.contains(outside)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            203.0.113.7,      as wide as 203.0.113.0/24
            203.0.113.0/25,   as wide as 203.0.113.0/24
            2001:db8::1/64,   as wide as 2001:db8::/48
            203.0.113.0/33,   must be a network
            203.0.113.0/,     must be a network
            example.com/24,   must be a network
            '',               must be a network
            """)
    void aCidrThatCannotBeMatchedIsRefused(String given, String reason) {
        assertThatThrownBy(() -> Cidr.parse(given)).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            true,  40.94.25.0,      Microsoft
            true,  148.163.129.0,   Proofpoint
            true,  2a01:4f8:10::,   Hetzner
            false, 172.225.10.0,    Apple's relay at Akamai
            false, 104.28.40.0,     Apple's relay at Cloudflare
            false, 172.56.10.0,     T-Mobile
            false, 203.0.113.0,     nobody
            false, 2001:0:1::,      nobody
            """)
    void hostingNetworksLeaveOutCarriersAndRelays(boolean hosting, String network, String owner) {
        assertThat(HostingNetworks.contains(network)).as(owner).isEqualTo(hosting);
    }
}
