package io.linkshard.create.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConsolePathsTest {
    @Test
    void anAddressFromTheBrowserIsFollowedOnlyWithinTheConsole() {
        assertThat(ConsolePaths.own("/console/links?q=a%20b", "/console")).isEqualTo("/console/links?q=a%20b");
        for (String address : List.of(
                "", "//example.com", "https://example.com", "/console/..//example.com", "/console@example.com")) {
            assertThat(ConsolePaths.own(address, "/console")).as(address).isEqualTo("/console");
        }
    }
}
