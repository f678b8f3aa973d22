package io.linkshard.system.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class ConsumerIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.api();

    @Test
    void aVisitShowsOnItsLink() {
        String code = newLink();
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        stack.visitor().get("/" + code).expect(302);
        stack.visitor()
                .header("User-Agent", "Slackbot-LinkExpanding 1.0")
                .get("/" + code)
                .expect(302);

        await().atMost(TIMEOUT).until(() -> api.link(code).path("botClicks").asLong() == 1);
        JsonNode link = api.link(code);
        assertThat(link.path("clicks").asLong()).isEqualTo(1);
        assertThat(Instant.parse(link.path("lastClickAt").asString())).isBetween(before, Instant.now());
        assertThat(link.path("firstClickAt")).isEqualTo(link.path("lastClickAt"));
    }

    @Test
    void recordsThatAreNoClicksAreSetAsideAndTheirNeighboursCounted() {
        String code = newLink();
        ClickPublisher.Owner owner = ClickPublisher.Owner.of(stack.sql(), code);
        Map<String, Object> misdated = ClickPublisher.click(owner, code, Instant.now());
        misdated.put("time", 1);
        List<String> bad = List.of("{not json " + code, "[\"" + code + "\"]", Http.JSON.writeValueAsString(misdated));
        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            for (String record : bad) {
                publisher.send(ClickPublisher.click(owner, code, Instant.now()));
                publisher.send(ClickPublisher.shard(code), record);
            }
            publisher.send(ClickPublisher.click(owner, code, Instant.now()));
        }

        await().atMost(TIMEOUT).untilAsserted(() -> {
            var letters = stack.kafka().records(stack.topic() + ".dead").stream()
                    .filter(letter -> letter.value() != null && letter.value().contains(code))
                    .toList();
            assertThat(letters).extracting(letter -> letter.value()).containsAll(bad);
            assertThat(letters)
                    .extracting(letter ->
                            new String(letter.headers().lastHeader("reason").value(), UTF_8))
                    .contains("id must begin with the time");
            assertThat(api.link(code).path("clicks").asLong()).isEqualTo(4);
            Metrics metrics = Metrics.of(stack.create());
            assertThat(metrics.value("link_clicks_consumed_total", "outcome", "dead_lettered"))
                    .isGreaterThanOrEqualTo(3);
            assertThat(metrics.value("link_clicks_lag_records")).isZero();
            assertThat(metrics.value("link_clicks_behind_seconds")).isLessThan(10);
        });
    }

    private String newLink() {
        return api.shorten("https://example.com/" + UUID.randomUUID());
    }
}
