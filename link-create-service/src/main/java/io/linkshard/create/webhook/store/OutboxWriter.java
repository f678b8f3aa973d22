package io.linkshard.create.webhook.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickObserver;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Writes the events that some webhook wants, in the transactions of other modules. */
@Component
final class OutboxWriter implements ClickObserver, EventOutbox {
    /** With the time that sending takes, a click in doubt still arrives within a minute. */
    private static final Duration MAX_HOLD = Duration.ofSeconds(55);

    /** An event takes several kilobytes of heap on its way to MySQL. */
    private static final int ROWS_PER_INSERT = 1000;

    private static final String CLICKED = EventType.LINK_CLICKED.label();

    private final Subscriptions subscriptions;
    private final OutboxStore outbox;
    private final DeliveryErasureStore erasure;
    private final Clock clock;

    OutboxWriter(Subscriptions subscriptions, OutboxStore outbox, DeliveryErasureStore erasure, Clock clock) {
        this.subscriptions = subscriptions;
        this.outbox = outbox;
        this.erasure = erasure;
        this.clock = clock;
    }

    @Override
    public void stored(JdbcTemplate transaction, List<ParsedClick> clicks, ToLongFunction<ParsedClick> verdictAt) {
        Subscriptions.Snapshot webhooks = subscriptions.current();
        if (webhooks.isEmpty()) {
            return;
        }
        long now = clock.millis();
        List<OutboxStore.Row> rows = new ArrayList<>();
        for (ParsedClick click : clicks) {
            if (click.visit().kind() == Visit.Kind.CLICK && takesClicks(webhooks, click.workspace())) {
                rows.add(new OutboxStore.Row(
                        Math.max(now, Math.min(verdictAt.applyAsLong(click), now + MAX_HOLD.toMillis())),
                        new OutboxEntry(
                                clickedId(click.workspace(), click.id()),
                                CLICKED,
                                click.workspace(),
                                click.time(),
                                click.key().domainId(),
                                click.key().code().value(),
                                click.group(),
                                click.tags(),
                                describe(click.id(), click.visit()))));
            }
            if (rows.size() == ROWS_PER_INSERT) {
                insert(transaction, rows);
                rows.clear();
            }
        }
        insert(transaction, rows);
    }

    /**
     * A click whose event is still held back is withdrawn, and nobody hears of it. A visit that turns out to be a person's
     * gets both events: the receiver may never have heard of it, or may have been told that it was a bot's.
     */
    @Override
    public void reclassified(JdbcTemplate transaction, List<Moved> moved) {
        Subscriptions.Snapshot webhooks = subscriptions.current();
        List<Moved> wanted = moved.stream()
                .filter(visit -> takesClicks(webhooks, visit.workspace()))
                .toList();
        Set<String> withdrawn = outbox.withdraw(
                transaction,
                wanted.stream()
                        .map(visit -> clickedId(visit.workspace(), visit.id()))
                        .toList());
        long now = clock.millis();
        List<OutboxStore.Row> rows = new ArrayList<>();
        for (Moved visit : wanted) {
            String clickedId = clickedId(visit.workspace(), visit.id());
            long clickedAt = ClickIds.time(visit.id());
            if (visit.visit().kind() == Visit.Kind.CLICK) {
                ObjectNode data = describe(visit.id(), visit.visit());
                rows.add(new OutboxStore.Row(
                        now, entry(clickedId, CLICKED, visit.workspace(), clickedAt, visit.key(), data)));
            }
            if (!withdrawn.contains(clickedId)) {
                String type = EventType.CLICK_RECLASSIFIED;
                String kind = visit.visit().kind().name().toLowerCase(Locale.ROOT);
                String id = WebhookEvent.idOf(type, visit.workspace(), clickedId + " " + kind + " " + now);
                ObjectNode data = Json.MAPPER
                        .createObjectNode()
                        .put("clickId", ClickIds.format(visit.id()))
                        .put("clickedAt", Instant.ofEpochMilli(clickedAt).toString())
                        .put("kind", kind);
                rows.add(new OutboxStore.Row(now, entry(id, type, visit.workspace(), now, visit.key(), data)));
            }
        }
        insert(transaction, rows);
    }

    @Override
    public void add(JdbcTemplate transaction, Event event) {
        if (subscriptions.current().of(event.workspaceId()).stream().anyMatch(webhook -> webhook.takes(event.type()))) {
            ObjectNode data = Json.MAPPER.createObjectNode();
            event.data().forEach((name, value) -> data.set(name, Json.MAPPER.valueToTree(value)));
            String id = WebhookEvent.idOf(event.type(), event.workspaceId(), event.key());
            OutboxEntry entry =
                    entry(id, event.type(), event.workspaceId(), event.time().toEpochMilli(), event.link(), data);
            insert(transaction, List.of(new OutboxStore.Row(clock.millis(), entry)));
        }
    }

    @Override
    public void erase(long workspaceId, String externalId, Collection<LinkKey> links) {
        erasure.erase(workspaceId, externalId, links);
    }

    private static void insert(JdbcTemplate transaction, List<OutboxStore.Row> rows) {
        if (!rows.isEmpty()) {
            OutboxStore.insert(transaction, rows);
        }
    }

    private static boolean takesClicks(Subscriptions.Snapshot webhooks, long workspaceId) {
        return webhooks.of(workspaceId).stream().anyMatch(Webhook::takesClicks);
    }

    private static String clickedId(long workspaceId, byte[] clickId) {
        return WebhookEvent.idOf(CLICKED, workspaceId, ClickIds.format(clickId));
    }

    private static OutboxEntry entry(
            String id, String type, long workspaceId, long time, @Nullable LinkKey link, ObjectNode data) {
        return link == null
                ? new OutboxEntry(id, type, workspaceId, time, 0, null, null, null, data)
                : new OutboxEntry(
                        id,
                        type,
                        workspaceId,
                        time,
                        link.domainId(),
                        link.code().value(),
                        null,
                        null,
                        data);
    }

    /** Values are spelt as in the click log. */
    private static ObjectNode describe(byte[] id, Visit visit) {
        ObjectNode data = Json.MAPPER
                .createObjectNode()
                .put("clickId", ClickIds.format(id))
                .put("visitor", HexFormat.of().toHexDigits(visit.visitor()));
        Dimension.ALL.forEach(dimension -> data.put(dimension.label(), dimension.show(visit.value(dimension))));
        return data;
    }
}
