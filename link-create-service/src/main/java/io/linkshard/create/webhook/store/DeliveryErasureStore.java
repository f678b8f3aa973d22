package io.linkshard.create.webhook.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.Payload;
import io.linkshard.create.webhook.Webhook;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Takes one person's events out of a workspace's deliveries, whether they wait or have ended. */
@Component
final class DeliveryErasureStore {
    /** A body may be nearly a megabyte. */
    private static final int EVENTS_PER_QUERY = 5_000;

    private final Servers servers;
    private final WebhookStore webhooks;
    private final DeliveryStore deliveries;
    private final Domains domains;
    private final OutboxStore outbox;

    DeliveryErasureStore(
            Servers servers, WebhookStore webhooks, DeliveryStore deliveries, Domains domains, OutboxStore outbox) {
        this.outbox = outbox;
        this.servers = servers;
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.domains = domains;
    }

    void erase(long workspaceId, String externalId, Collection<LinkKey> links) {
        Set<String> names = links.stream()
                .map(link ->
                        domains.byId(link.domainId()).host() + "/" + link.code().value())
                .collect(Collectors.toSet());
        ErasedId person = new ErasedId(externalId);
        // A conversion's id may name the person, whichever link it belongs to.
        Predicate<JsonNode> named = data -> person.isInSendersId(data.path("id").stringValue(null))
                || person.isNamedIn(data.path("name").stringValue(null))
                || externalId.equals(data.path("externalId").stringValue(null));
        // The outbox first, since its entries turn into deliveries meanwhile.
        Set<LinkKey> keys = Set.copyOf(links);
        servers.all()
                .forEach(server -> outbox.erase(
                        server,
                        workspaceId,
                        entry -> (entry.link() != null && keys.contains(entry.link())) || named.test(entry.data())));
        Predicate<JsonNode> theirs = data -> named.test(data)
                || names.contains(data.path("domain").asString("") + "/"
                        + data.path("code").asString(""));
        for (Webhook webhook : webhooks.ofWorkspace(workspaceId)) {
            // In all states at once, since a delivery may change its state meanwhile.
            List<Long> ids = idsAfter(webhook.id(), 0);
            while (!ids.isEmpty()) {
                deliveries.read(ids).forEach(delivery -> erase(delivery, theirs));
                ids = idsAfter(webhook.id(), ids.get(ids.size() - 1));
            }
        }
    }

    private void erase(DeliveryStore.Pending delivery, Predicate<JsonNode> theirs) {
        JdbcTemplate jdbc = servers.main().jdbc();
        Payload rest = delivery.payload().without(theirs).orElse(null);
        if (rest == null) {
            jdbc.update("DELETE FROM webhook_delivery WHERE id = ?", delivery.id());
        } else if (rest.events() < delivery.payload().events()) {
            // The receiver's answer may quote the request.
            jdbc.update(
                    "UPDATE webhook_delivery SET body = ?, events = ?, last_attempt = JSON_REMOVE(last_attempt, '$.answer') WHERE id = ?",
                    rest.body(),
                    rest.events(),
                    delivery.id());
        }
    }

    private List<Long> idsAfter(long webhookId, long after) {
        String sql = Stream.of(Delivery.State.values())
                .map(state -> "(SELECT id, events FROM webhook_delivery FORCE INDEX (by_state) WHERE webhook_id = "
                        + webhookId + " AND state = '" + state.label() + "' AND id > " + after
                        + " ORDER BY id LIMIT 1000)")
                .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY id LIMIT 1000"));
        return DeliveryStore.idsUpTo(servers.main().jdbc(), sql, EVENTS_PER_QUERY);
    }
}
