package io.linkshard.create.console.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PageAddressTest {
    private final PageAddress address = new PageAddress("/p", List.of())
            .adding("os", "iOS")
            .adding("range", "7d")
            .adding("os", "Android");

    @Test
    void aRepeatedNameOutlastsChangesToOthers() {
        assertThat(address.with("range", "30d")).hasToString("/p?os=iOS&range=30d&os=Android");
        assertThat(address.with("range", null).at("/q")).hasToString("/q?os=iOS&os=Android");
    }

    @Test
    void oneValueIsAddedRemovedOrMadeTheOnlyOne() {
        assertThat(address.adding("os", "iOS")).isEqualTo(address);
        assertThat(address.removing("os", "iOS")).hasToString("/p?range=7d&os=Android");
        assertThat(address.with("os", "Linux")).hasToString("/p?os=Linux&range=7d");
        assertThat(address.without("os", "range")).hasToString("/p");
    }

    @Test
    void aValueCannotAddAParameter() {
        assertThat(address.without("os").with("range", "a&b=c #d")).hasToString("/p?range=a%26b%3Dc%20%23d");
    }
}
