package io.linkshard.create.webhook.relay;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.webhook.Payload;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookEvent;
import io.linkshard.create.webhook.store.DeliveryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects each webhook's events of one pass of a relay, and stores them as deliveries. */
final class DeliveryPacker {
    private final Map<Long, Webhook> webhooks = new HashMap<>();
    private final Map<Long, List<WebhookEvent>> events = new HashMap<>();

    void add(Webhook webhook, WebhookEvent event) {
        webhooks.put(webhook.id(), webhook);
        events.computeIfAbsent(webhook.id(), id -> new ArrayList<>()).add(event);
    }

    void store(DeliveryStore deliveries) {
        Map<Long, List<Payload>> payloads = new HashMap<>();
        events.forEach((id, its) -> payloads.put(
                id, Payload.pack(its, requireNonNull(webhooks.get(id)).options().batchSize())));
        deliveries.add(payloads);
    }
}
