package io.linkshard.create.webhook.relay;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookEvent;
import io.linkshard.create.webhook.store.DeliveryStore;
import io.linkshard.create.webhook.store.FirstClickStore;
import io.linkshard.create.webhook.store.OutboxEntry;
import io.linkshard.create.webhook.store.OutboxStore;
import io.linkshard.create.webhook.store.Subscriptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Turns a server's outbox into deliveries. They are stored before the entries go, so a crash in between can repeat an
 * event, under the same id, and cannot lose one.
 */
@Component
public final class OutboxRelay {
    private static final int ENTRIES_PER_PASS = 2_000;
    private static final String CLICKED = EventType.LINK_CLICKED.label();
    private static final String FIRST_CLICKED = EventType.LINK_FIRST_CLICKED.label();

    private final OutboxStore outbox;
    private final FirstClickStore firstClicks;
    private final DeliveryStore deliveries;
    private final Subscriptions subscriptions;
    private final EventLinks links;
    private final Servers servers;

    /** @param time of the link's earliest click, which may be from before a webhook was made; the least value if it was told in an earlier pass */
    private record FirstClick(String clickId, long time) {}

    OutboxRelay(
            OutboxStore outbox,
            FirstClickStore firstClicks,
            DeliveryStore deliveries,
            Subscriptions subscriptions,
            EventLinks links,
            Servers servers) {
        this.outbox = outbox;
        this.firstClicks = firstClicks;
        this.deliveries = deliveries;
        this.subscriptions = subscriptions;
        this.links = links;
        this.servers = servers;
    }

    /** Does a bounded amount. Returns since when the rest has waited, or nothing if there is no rest. */
    public OptionalLong pass(Server server) {
        return outbox.drain(server, ENTRIES_PER_PASS, entries -> relay(server, entries));
    }

    private void relay(Server server, List<OutboxEntry> unordered) {
        List<OutboxEntry> entries = unordered.stream()
                .sorted(Comparator.comparingLong(OutboxEntry::time))
                .toList();
        Subscriptions.Snapshot webhooks = subscriptions.current();
        Map<LinkKey, LinkFacts> facts = links.read(
                entries.stream().map(OutboxEntry::link).filter(Objects::nonNull).collect(Collectors.toSet()));
        Map<LinkKey, FirstClick> firsts = firstClicks(server, entries, webhooks);
        DeliveryPacker packer = new DeliveryPacker();
        for (OutboxEntry entry : entries) {
            LinkKey key = entry.link();
            if (key == null) {
                webhooks.of(entry.workspaceId()).stream()
                        .filter(webhook -> webhook.takes(entry.type()))
                        .forEach(webhook -> packer.add(webhook, event(entry, entry.data())));
                continue;
            }
            LinkFacts link = facts.getOrDefault(key, LinkFacts.UNKNOWN);
            if (link.forgotten()) {
                continue;
            }
            if (entry.groupId() != null) {
                link = link.in(entry.groupId(), Json.orEmpty(entry.tags()));
            }
            WebhookEvent event = event(entry, links.describe(key, link).setAll(entry.data()));
            for (Webhook webhook : webhooks.of(entry.workspaceId())) {
                if (links.concerns(webhook, link)) {
                    eventsFor(webhook, entry, event, firsts.get(key)).forEach(each -> packer.add(webhook, each));
                }
            }
        }
        packer.store(deliveries);
    }

    private static List<WebhookEvent> eventsFor(
            Webhook webhook, OutboxEntry entry, WebhookEvent event, @Nullable FirstClick first) {
        if (!isAboutAClick(entry)) {
            return webhook.takes(entry.type()) ? List.of(event) : List.of();
        }
        boolean isFirst = first != null && first.clickId().equals(entry.clickId());
        long clickedAt = ClickIds.time(ClickIds.parse(entry.clickId()));
        if (entry.type().equals(EventType.CLICK_RECLASSIFIED)) {
            boolean mayKnowIt = clickedAt >= webhook.createdAt().toEpochMilli()
                    && (webhook.takes(CLICKED) || (isFirst && webhook.takes(FIRST_CLICKED)));
            return mayKnowIt ? List.of(event) : List.of();
        }
        List<WebhookEvent> events = new ArrayList<>();
        if (clickedAt >= webhook.since(EventType.LINK_CLICKED)) {
            events.add(event);
        }
        if (first != null
                && isFirst
                && Math.min(clickedAt, first.time()) >= webhook.since(EventType.LINK_FIRST_CLICKED)) {
            String id = WebhookEvent.idOf(FIRST_CLICKED, entry.workspaceId(), String.valueOf(entry.link()));
            events.add(new WebhookEvent(id, FIRST_CLICKED, event.timestamp(), event.data()));
        }
        return events;
    }

    /** Whatever a webhook's group or tag, so that a link which is given the tag later has no second first click. */
    private Map<LinkKey, FirstClick> firstClicks(
            Server server, List<OutboxEntry> entries, Subscriptions.Snapshot webhooks) {
        Set<LinkKey> visited = new HashSet<>();
        Map<LinkKey, String> earliest = new HashMap<>();
        for (OutboxEntry entry : entries) {
            if (isAboutAClick(entry)
                    && webhooks.of(entry.workspaceId()).stream().anyMatch(webhook -> webhook.takes(FIRST_CLICKED))) {
                LinkKey key = requireNonNull(entry.link());
                visited.add(key);
                if (entry.type().equals(CLICKED)) {
                    earliest.putIfAbsent(key, entry.clickId());
                }
            }
        }
        Map<LinkKey, FirstClick> firsts = new HashMap<>();
        firstClicks.find(server, visited).forEach((key, clickId) -> {
            firsts.put(key, new FirstClick(clickId, Long.MIN_VALUE));
            earliest.remove(key);
        });
        firstClicks.offer(server, earliest);
        Map<LinkKey, ClickTotals> totals = ClickTotals.read(servers, earliest.keySet());
        firstClicks.find(server, earliest.keySet()).forEach((key, clickId) -> {
            Instant time = totals.getOrDefault(key, ClickTotals.NONE).firstClickAt();
            firsts.put(key, new FirstClick(clickId, time == null ? Long.MAX_VALUE : time.toEpochMilli()));
        });
        return firsts;
    }

    private static boolean isAboutAClick(OutboxEntry entry) {
        return entry.type().equals(CLICKED) || entry.type().equals(EventType.CLICK_RECLASSIFIED);
    }

    private static WebhookEvent event(OutboxEntry entry, JsonNode data) {
        return new WebhookEvent(entry.id(), entry.type(), Instant.ofEpochMilli(entry.time()), data);
    }
}
