package io.linkshard.create.webhook.relay;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.store.RevisionStore;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.ShardCounters;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookEvent;
import io.linkshard.create.webhook.store.ChangeCursorStore;
import io.linkshard.create.webhook.store.DeliveryStore;
import io.linkshard.create.webhook.store.Subscriptions;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns the change log into {@code link.created}, {@code link.updated} and {@code link.deleted}. Writing a link thus costs
 * nothing more, and the writes of an older instance are told too.
 */
@Component
public final class LinkChangeRelay {
    private static final int CHANGES_PER_PASS = 2_000;

    /** An edit of a link's rules can take hundreds of kilobytes. */
    private static final int EDITS_PER_QUERY = 100;

    private final ChangeCursorStore cursors;
    private final RevisionStore revisions;
    private final DeliveryStore deliveries;
    private final Subscriptions subscriptions;
    private final EventLinks links;

    LinkChangeRelay(
            ChangeCursorStore cursors,
            RevisionStore revisions,
            DeliveryStore deliveries,
            Subscriptions subscriptions,
            EventLinks links) {
        this.cursors = cursors;
        this.revisions = revisions;
        this.deliveries = deliveries;
        this.subscriptions = subscriptions;
        this.links = links;
    }

    /** Does a bounded amount. Returns since when the rest has waited, or nothing if there is no rest. */
    public OptionalLong pass(Server server) {
        // The heads are read first, so that the webhooks are no older than any change up to them.
        ShardCounters counters = server.counters();
        if (counters == null) {
            throw ApiException.unavailable();
        }
        Subscriptions.Snapshot webhooks = subscriptions.current();
        long since = since(webhooks.all());
        if (since == Long.MAX_VALUE) {
            return OptionalLong.empty();
        }
        Map<Integer, Long> heads = counters.shards().stream()
                .collect(Collectors.toMap(ShardCounters.Counter::shard, ShardCounters.Counter::head));
        return cursors.follow(server, heads, since, CHANGES_PER_PASS, changes -> relay(server, changes, webhooks));
    }

    private void relay(Server server, List<ChangeCursorStore.Logged> all, Subscriptions.Snapshot webhooks) {
        Map<LinkKey, Long> workspaces = cursors.workspaces(server, keys(all));
        Function<ChangeCursorStore.Logged, List<Webhook>> webhooksOf =
                change -> webhooks.of(workspaces.getOrDefault(change.key(), 0L));
        List<ChangeCursorStore.Logged> changes = all.stream()
                .filter(change -> change.time() >= since(webhooksOf.apply(change).stream()))
                .sorted(Comparator.comparingLong(ChangeCursorStore.Logged::time))
                .toList();
        Map<LinkKey, LinkFacts> current = links.read(keys(changes));
        Map<LinkKey, Map<Long, Revision>> edits = editsSince(changes, current);
        DeliveryPacker packer = new DeliveryPacker();
        for (ChangeCursorStore.Logged change : changes) {
            LinkFacts link = current.get(change.key());
            if (link != null && !link.forgotten()) {
                tell(change, link, edits.getOrDefault(change.key(), Map.of()), webhooksOf.apply(change), packer);
            }
        }
        packer.store(deliveries);
    }

    /** The event has the link as the change left it, whatever was done to it since. */
    private void tell(
            ChangeCursorStore.Logged change,
            LinkFacts current,
            Map<Long, Revision> edits,
            List<Webhook> webhooks,
            DeliveryPacker packer) {
        LinkFacts link = current;
        while (link.version() > change.version() && edits.containsKey(link.version())) {
            link = link.before(requireNonNull(edits.get(link.version())));
        }
        Revision edit = edits.get(change.version());
        ObjectNode data = links.describe(change.key(), link)
                .put("url", link.url())
                .put("title", link.title())
                .put("version", change.version());
        EventType type = EventType.LINK_UPDATED;
        if (change.version() == 1) {
            type = EventType.LINK_CREATED;
        } else if (edit == null ? link.deleted() : edit.deletes()) {
            type = EventType.LINK_DELETED;
        } else {
            ArrayNode changed = data.putArray("changed");
            if (edit != null) {
                edit.fields().keySet().forEach(field -> changed.add(field.equals("groupId") ? "group" : field));
            }
        }
        for (Webhook webhook : webhooks) {
            // A webhook for a group or tag also hears of the edit that takes a link out of it.
            boolean concerned =
                    links.concerns(webhook, link) || (edit != null && links.concerns(webhook, link.before(edit)));
            if (concerned && change.time() >= webhook.since(type)) {
                // With the time, since a version can come twice after a restore from a backup.
                String key = change.key() + " " + change.version() + " " + change.time();
                String id = WebhookEvent.idOf(type.label(), webhook.workspaceId(), key);
                packer.add(webhook, new WebhookEvent(id, type.label(), Instant.ofEpochMilli(change.time()), data));
            }
        }
    }

    /** By link and version, the edits from each link's oldest change among these up to its present version. */
    private Map<LinkKey, Map<Long, Revision>> editsSince(
            List<ChangeCursorStore.Logged> changes, Map<LinkKey, LinkFacts> current) {
        Map<LinkKey, Long> wanted = new HashMap<>();
        changes.forEach(change -> wanted.merge(change.key(), Math.max(2, change.version()), Math::min));
        Map<LinkKey, Map<Long, Revision>> edits = new HashMap<>();
        while (true) {
            wanted.entrySet()
                    .removeIf(next -> next.getValue()
                            > current.getOrDefault(next.getKey(), LinkFacts.UNKNOWN)
                                    .version());
            if (wanted.isEmpty()) {
                return edits;
            }
            List<LinkKey> keys = List.copyOf(wanted.keySet());
            for (int from = 0; from < keys.size(); from += EDITS_PER_QUERY) {
                Map<LinkKey, Long> some = new HashMap<>(wanted);
                some.keySet().retainAll(Set.copyOf(keys.subList(from, Math.min(keys.size(), from + EDITS_PER_QUERY))));
                revisions
                        .at(some)
                        .forEach((key, edit) -> edits.computeIfAbsent(key, same -> new HashMap<>())
                                .put(some.get(key), LinkFacts.trim(edit)));
            }
            wanted.replaceAll((key, version) -> version + 1);
        }
    }

    private static long since(Stream<Webhook> webhooks) {
        return webhooks.flatMapToLong(
                        webhook -> Stream.of(EventType.LINK_CREATED, EventType.LINK_UPDATED, EventType.LINK_DELETED)
                                .mapToLong(webhook::since))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private static Set<LinkKey> keys(List<ChangeCursorStore.Logged> changes) {
        return changes.stream().map(ChangeCursorStore.Logged::key).collect(Collectors.toSet());
    }
}
