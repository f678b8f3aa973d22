package io.linkshard.create.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PayloadTest {
    @Test
    void anEventsIdIsTheSameInEveryRelease() {
        assertThat(WebhookEvent.idOf("link.clicked", 7, "abc")).isEqualTo("evt_d7a4728d14590d76b48d3bb499050f63");
    }

    @Test
    void batchesHoldEveryEventOnceAndKeepToTheirSize() {
        List<WebhookEvent> events = events(7, "");

        List<Payload> batches = Payload.pack(events, 3);

        assertThat(batches).map(Payload::events).containsExactly(3, 3, 1);
        assertThat(batches).map(Payload::type).containsOnly("batch");
        assertThat(batches)
                .flatMap(PayloadTest::ids)
                .isEqualTo(events.stream().map(WebhookEvent::id).toList());
        assertThat(batches).map(Payload::id).doesNotHaveDuplicates();
        assertThat(Payload.pack(events, 1))
                .map(Payload::id)
                .isEqualTo(events.stream().map(WebhookEvent::id).toList());
    }

    @Test
    void aBatchOfLargeEventsStaysUnderAMegabyte() {
        List<Payload> batches = Payload.pack(events(300, "x".repeat(8_000)), 1_000);

        assertThat(batches).hasSize(3).allMatch(batch -> batch.body().length < 1_000_000);
        assertThat(batches).flatMap(PayloadTest::ids).hasSize(300);
    }

    @Test
    void takingEventsOutKeepsTheOthers() {
        Payload batch = Payload.pack(events(3, ""), 10).get(0);

        Payload rest = batch.without(data -> data.path("number").asInt() == 1).orElseThrow();

        assertThat(ids(rest)).containsExactly("e0", "e2");
        assertThat(rest.events()).isEqualTo(2);
        assertThat(batch.without(data -> true)).isEmpty();
    }

    private static List<WebhookEvent> events(int count, String padding) {
        return IntStream.range(0, count)
                .mapToObj(i -> new WebhookEvent(
                        "e" + i,
                        "link.clicked",
                        Instant.EPOCH,
                        Json.MAPPER.createObjectNode().put("number", i).put("padding", padding)))
                .toList();
    }

    private static List<String> ids(Payload batch) {
        return Json.MAPPER.readTree(batch.body()).path("data").findValuesAsString("id");
    }
}
