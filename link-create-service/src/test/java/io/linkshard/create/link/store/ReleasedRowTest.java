package io.linkshard.create.link.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON columns of {@code link_N}, as release 0.1.0 wrote them. */
class ReleasedRowTest {

    private static final String FALLBACK = """
            {"fallbackUrl":"https://shop.example/late","status":307,"forwardQuery":true}""";

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {FALLBACK, """
            {"passwordHash":"{bcrypt}$2a$10$5Tp5D5/1JaJ3FNpAOrj/dOz1mcxk/9KbOa7/GArPcse2qHgIaqH/i"}""", """
            {"confirm":true,"rules":[{"when":{"device":["mobile"],"os":["ios"],"country":["CH"],"language":["fr"],\
            "query":{"a":"1","b":"*"},"from":"2020-01-01T00:00:00Z","until":"2190-01-01T00:00:00Z"},\
            "url":"https://shop.example/rule"}],"variants":[{"url":"https://shop.example/a","weight":1},\
            {"url":"https://shop.example/b","weight":2}]}"""})
    void aRowIsWrittenBackAsItWasRead(String extras) {
        LinkRow again = LinkRow.of(link(extras), new LifecycleSettings(Duration.ofDays(7), null, Duration.ofDays(730)));

        assertThat(again.extras).isEqualTo(extras);
        assertThat(again.tags).isEqualTo("[\"sms\",\"标签\"]");
    }

    @Test
    void theColumnsMeanTheSame() {
        var options = link(FALLBACK).options();

        assertThat(options.fallbackUrl()).isEqualTo("https://shop.example/late");
        assertThat(options.redirectStatus()).isEqualTo(307);
        assertThat(options.forwardQuery()).isTrue();
        assertThat(options.tags()).containsExactly("sms", "标签");
        assertThat(link(null).options().redirectStatus()).isEqualTo(302);
    }

    private static Link link(String extras) {
        LinkRow row = new LinkRow();
        row.code = "spring";
        row.url = "https://shop.example/";
        row.requestId = new byte[16];
        row.tags = "[\"sms\",\"标签\"]";
        row.extras = extras;
        return row.toLink();
    }
}
