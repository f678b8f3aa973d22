package io.linkshard.common.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsTest {

    @ParameterizedTest
    @CsvSource({
        "https://bad.example, true",
        "https://www.bad.example./x, true",
        "https://good.example:pw@bad.example:8443/, true",
        "https://bad.example?x=@good.example, true",
        "https://notbad.example/, false",
        "https://bad.example@good.example/, false",
        "https://good.example/?u=https://bad.example, false",
        "http://[2001:db8::1]:80/, true",
        "tel:+15555550100, false"
    })
    void aBlockCoversTheHostABrowserWouldGoToAndItsSubdomains(String url, boolean blocked) {
        assertThat(Hosts.coveredBy(Hosts.of(url), Set.of("bad.example", "[2001:db8::1]")))
                .isEqualTo(blocked);
    }
}
