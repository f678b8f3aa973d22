package io.linkshard.create.webhook;

import io.linkshard.common.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * What one request carries: an event, or a batch of them.
 *
 * @param id the header {@code webhook-id}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Payload(String id, String type, int events, byte[] body) {
    /** Web servers commonly refuse a body of more than a megabyte. */
    static final int MAX_BATCH_BYTES = 900_000;

    public static Payload of(WebhookEvent event) {
        return new Payload(event.id(), event.type(), 1, Json.write(event));
    }

    /** With a batch size above 1 every payload is a batch, even of one event, so that a receiver sees one shape. */
    public static List<Payload> pack(List<WebhookEvent> events, int batchSize) {
        if (batchSize == 1) {
            return events.stream().map(Payload::of).toList();
        }
        List<Payload> batches = new ArrayList<>();
        int from = 0;
        int bytes = 0;
        for (int i = 0; i < events.size(); i++) {
            int size = Json.write(events.get(i)).length + 1;
            if (i > from && (i - from == batchSize || bytes + size > MAX_BATCH_BYTES)) {
                batches.add(batch(events.subList(from, i)));
                from = i;
                bytes = 0;
            }
            bytes += size;
        }
        if (from < events.size()) {
            batches.add(batch(events.subList(from, events.size())));
        }
        return batches;
    }

    /** This payload without the events whose data match, under the same id. Empty if none is left. */
    public Optional<Payload> without(Predicate<JsonNode> data) {
        JsonNode json = Json.MAPPER.readTree(body);
        if (!(json.path("data") instanceof ArrayNode batch)) {
            return data.test(json.path("data")) ? Optional.empty() : Optional.of(this);
        }
        batch.removeIf(event -> data.test(event.path("data")));
        return batch.isEmpty() ? Optional.empty() : Optional.of(new Payload(id, type, batch.size(), Json.write(json)));
    }

    private static Payload batch(List<WebhookEvent> events) {
        String id = "bat_"
                + WebhookEvent.digest(events.stream().map(WebhookEvent::id).collect(Collectors.joining()));
        Instant timestamp = events.get(events.size() - 1).timestamp();
        return new Payload(
                id, EventType.BATCH, events.size(), Json.write(new Batch(id, EventType.BATCH, timestamp, events)));
    }

    private record Batch(String id, String type, Instant timestamp, List<WebhookEvent> data) {}
}
