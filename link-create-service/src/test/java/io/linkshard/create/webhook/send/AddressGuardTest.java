package io.linkshard.create.webhook.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.webhook.WebhookSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only text is judged here. Nothing is looked up or called. */
class AddressGuardTest {
    static WebhookSettings allowing(String... networks) {
        return new WebhookSettings(
                List.of(networks), Duration.ofSeconds(30), Duration.ofDays(3), 1_000, Duration.ofDays(14));
    }

    private final AddressGuard guard = new AddressGuard(allowing());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost", "crm.LOCALHOST.", "127.0.0.2", "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.0.1",
                        "169.254.0.1", "100.64.0.1",
                "224.0.0.1", "255.255.255.255", "[::]", "[::1]", "[fe80::1]", "[fd00::1]", "[ff02::1]",
                        "[::ffff:10.0.0.1]", "[::10.0.0.1]",
                "[64:ff9b::a00:1]", "[2002:a00:1::]"
            })
    void anAddressThatIsNotPublicIsRefused(String host) {
        assertThatThrownBy(() -> guard.parseUrl("http://" + host + "/hook"))
                .hasMessageContaining("link.webhooks.allowed-networks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"crm.example.com:8443", "172.32.0.1", "100.128.0.1", "[2a00::1]", "[64:ff9b::ac20:1]"})
    void anyOtherIsTaken(String host) {
        assertThat(guard.parseUrl(" https://" + host + "/hook?a=b ")).isEqualTo("https://" + host + "/hook?a=b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "crm.example.com/hook",
                "ftp://example.com/",
                "http://",
                "http://example.com:99999/",
                "http://example.com/a b",
                "http://2130706433/",
                "http://0x7f000001/",
                "http://127.1/"
            })
    void whatIsNoUrlIsRefused(String text) {
        assertThatThrownBy(() -> guard.parseUrl(text)).hasMessageContaining("must be an http or https URL");
    }

    @Test
    void aPasswordInTheUrlIsRefused() {
        assertThatThrownBy(() -> guard.parseUrl("https://ann:pw@example.com/")).hasMessageContaining("password");
    }

    @Test
    void theOperatorOpensOnlyTheNetworksThatAreNamed() {
        AddressGuard open = new AddressGuard(allowing("10.1.0.0/16", "fd00::/8"));

        assertThat(open.parseUrl("http://10.1.2.3/é")).isEqualTo("http://10.1.2.3/%C3%A9");
        assertThat(open.parseUrl("http://[fd00::1]/")).isEqualTo("http://[fd00::1]/");
        assertThatThrownBy(() -> open.parseUrl("http://10.2.0.1/")).hasMessageContaining("private");
        assertThatThrownBy(() -> new AddressGuard(allowing("10.0.0.0/99")))
                .hasMessageContaining("link.webhooks.allowed-networks");
    }
}
