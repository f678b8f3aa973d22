package io.linkshard.create.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Rule;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinkSizeTest {
    @Test
    void aRulesConditionsCountTowardsItsLinksSize() {
        Map<String, String> parameters = IntStream.range(0, 10)
                .boxed()
                .collect(Collectors.toMap(i -> i + "n".repeat(254), i -> "v".repeat(255)));
        Rule rule = Json.MAPPER.convertValue(
                Map.of("url", "https://example.com/", "when", Map.of("query", parameters)), Rule.class);
        LinkOptions options = LinkOptions.DEFAULTS.with(draft -> {
            draft.url = "https://example.com/";
            draft.rules = Collections.nCopies(20, rule);
        });
        Link link = new Link(
                LinkKey.of(0, "abc"),
                1,
                1,
                Link.Tier.WHOLE,
                options,
                false,
                null,
                0,
                0,
                RequestId.random(),
                new Origin(1, null, "api", null, null, null),
                Instant.EPOCH,
                Instant.EPOCH);

        assertThat(link.approximateBytes()).isGreaterThan(20 * 10 * 510);
    }
}
