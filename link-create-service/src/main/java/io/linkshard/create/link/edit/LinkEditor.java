package io.linkshard.create.link.edit;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.LinkUpdater;
import io.linkshard.create.link.store.LinkUpdater.Edit;
import io.linkshard.create.link.sync.cache.WriteThrough;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Changes links. An edit is written only over the version it was worked out from, and is worked out again if another
 * came first.
 */
@Component
public final class LinkEditor {
    private static final int ATTEMPTS = 50;

    private final LinkReader reader;
    private final LinkUpdater updater;
    private final WriteThrough cache;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    private record Request(
            Origin by, @Nullable Long bulkEditId, Predicate<Link> editable, UnaryOperator<Link> change) {}

    LinkEditor(LinkReader reader, LinkUpdater updater, WriteThrough cache, LifecycleSettings lifecycle, Clock clock) {
        this.reader = reader;
        this.updater = updater;
        this.cache = cache;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    /**
     * Returns the link as it then stands.
     *
     * @param link as just read
     * @param change may be called more than once, and may throw
     */
    public Link edit(Link link, Origin by, UnaryOperator<Link> change) {
        return only(editAll(List.of(link), by, change));
    }

    /** As {@link #edit}, for a link that may be in the trash. */
    public Link editEvenIfDeleted(Link link, Origin by, UnaryOperator<Link> change) {
        return only(run(List.of(link), new Request(by, null, reader::retained, change)));
    }

    /** As {@link #edit}, with one transaction a shard. Links that were deleted meanwhile are left out of the result. */
    public List<Link> editAll(Collection<Link> links, Origin by, UnaryOperator<Link> change) {
        return run(links, new Request(by, null, reader::exists, change));
    }

    /** As {@link #editAll}, so that the bulk edit can be undone. The change is also given links that are in the trash. */
    public List<Link> editInBulk(long bulkEditId, Collection<Link> links, Origin by, UnaryOperator<Link> change) {
        return run(links, new Request(by, bulkEditId, reader::retained, change));
    }

    private static Link only(List<Link> edited) {
        return edited.stream().findAny().orElseThrow(() -> ApiException.notFound(Message.of("link.no-such-link")));
    }

    private List<Link> run(Collection<Link> links, Request request) {
        List<Link> results = new ArrayList<>();
        links.stream()
                .collect(Collectors.groupingBy(link -> link.key().shard()))
                .forEach((shard, some) -> results.addAll(editShard(shard, some, request)));
        return results;
    }

    private List<Link> editShard(int shard, Collection<Link> links, Request request) {
        List<Link> results = new ArrayList<>();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Map<LinkKey, Edit> edits = new TreeMap<>();
            for (Link before : links.stream().filter(request.editable()).toList()) {
                Link after = request.change().apply(before);
                if (after.equals(before)) {
                    results.add(before);
                } else {
                    edits.put(before.key(), new Edit(before, after.next(clock.instant()), request.by()));
                }
            }
            if (!edits.isEmpty()) {
                List<Change> changes = updater.update(shard, List.copyOf(edits.values()), request.bulkEditId());
                // Nodes hear of the edit from the change feed; this only saves them asking the create service.
                var unused = cache.send(
                        changes, key -> requireNonNull(edits.get(key)).after().entry(lifecycle));
                changes.forEach(done ->
                        results.add(requireNonNull(edits.remove(done.key())).after()));
            }
            if (edits.isEmpty()) {
                return results;
            }
            links = reader.findAll(edits.keySet()).values();
        }
        throw new ApiException(ErrorType.CONFLICT, Message.of("edit.too-many-writers"));
    }
}
