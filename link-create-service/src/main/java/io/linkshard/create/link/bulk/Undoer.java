package io.linkshard.create.link.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionStore;
import io.linkshard.create.link.store.UndoStore;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.shortdomain.Destinations;
import java.time.Clock;
import java.util.Base64;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes back a bulk edit, a step at a time. It goes through the links that the edit changed, shard by shard. */
@Component
final class Undoer {
    private static final long STEP_BYTES = 4 << 20;

    private final UndoStore undoStore;
    private final RevisionStore revisions;
    private final LinkReader reader;
    private final LinkQuotas quotas;
    private final Destinations destinations;
    private final Clock clock;

    Undoer(
            UndoStore undoStore,
            RevisionStore revisions,
            LinkReader reader,
            LinkQuotas quotas,
            Destinations destinations,
            Clock clock) {
        this.undoStore = undoStore;
        this.revisions = revisions;
        this.reader = reader;
        this.quotas = quotas;
        this.destinations = destinations;
        this.clock = clock;
    }

    /** Returns the next cursor, or null at the end. */
    @Nullable
    String step(BulkEditStore.Progress undo, int limit, BulkEditStep step) {
        List<UndoStore.Entry> entries =
                undoStore.after(requireNonNull(undo.task().undoes()), keyOf(undo.cursor()), limit);
        Map<LinkKey, Long> versions = new LinkedHashMap<>();
        long bytes = 0;
        for (Iterator<UndoStore.Entry> next = entries.iterator(); next.hasNext() && bytes < STEP_BYTES; ) {
            UndoStore.Entry entry = next.next();
            versions.put(entry.key(), entry.version());
            bytes += entry.bytes();
        }
        Map<LinkKey, Revision> edits = revisions.at(versions);
        List<LinkKey> keys = List.copyOf(versions.keySet());
        for (List<LinkKey> batch : reader.batches(keys)) {
            Map<LinkKey, Link> links = reader.findAll(batch);
            links.values().removeIf(link -> !reader.retained(link) || !edits.containsKey(link.key()));
            batch.stream()
                    .filter(key -> !links.containsKey(key))
                    .forEach(key ->
                            step.skip(key, new ApiException(ErrorType.NOT_FOUND, Message.of("bulk.past-retention"))));
            undoAll(
                    undo.task().workspaceId(),
                    List.copyOf(links.values()),
                    step,
                    link -> undo(
                            link, requireNonNull(edits.get(link.key())), requireNonNull(versions.get(link.key()))));
        }
        return keys.size() == entries.size() && entries.size() < limit ? null : cursorOf(keys.get(keys.size() - 1));
    }

    /** Each link that comes out of the trash needs room in the quota. */
    private void undoAll(long workspaceId, List<Link> links, BulkEditStep step, UnaryOperator<Link> undo) {
        int deleted =
                (int) links.stream().filter(link -> link.deletedAt() != null).count();
        LinkQuotas.Reservation room = quotas.reserve(workspaceId, deleted);
        Set<LinkKey> admitted = new HashSet<>();
        try {
            step.apply(links, link -> {
                admitted.remove(link.key());
                Link undone = undo.apply(link);
                if (link.deletedAt() != null && undone.deletedAt() == null) {
                    if (room.month() != null && admitted.size() >= room.links()) {
                        throw quotas.exceeded(workspaceId);
                    }
                    admitted.add(link.key());
                }
                return undone;
            });
        } finally {
            quotas.releaseUnused(room, admitted.size());
        }
    }

    private Link undo(Link link, Revision edit, long version) {
        List<Revision> later = link.version() == version
                ? List.of()
                : revisions.between(link.key(), version, link.version() + 1, UndoRule.MAX_LATER_EDITS + 1).stream()
                        .map(RevisionStore.Stored::revision)
                        .toList();
        Link undone = UndoRule.undo(link, edit, later, clock.instant());
        List<String> current = urls(link).toList();
        urls(undone).filter(url -> !current.contains(url)).forEach(this::requireAllowed);
        return undone;
    }

    /** A working link must not be turned into one whose host has been blocked meanwhile. */
    private void requireAllowed(String url) {
        try {
            destinations.accept(url);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("url", InvalidValueException.reasonOf(e));
        }
    }

    private static Stream<String> urls(Link link) {
        return Stream.concat(
                link.options().destinations(), Stream.ofNullable(link.options().fallbackUrl()));
    }

    private static String cursorOf(LinkKey key) {
        return key.domainId() + ":"
                + Base64.getUrlEncoder().encodeToString(key.code().value().getBytes(UTF_8));
    }

    private static @Nullable LinkKey keyOf(String cursor) {
        String[] parts = cursor.split(":");
        return cursor.isEmpty()
                ? null
                : LinkKey.of(
                        Integer.parseInt(parts[0]),
                        new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8));
    }
}
