package io.linkshard.create.link;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.cache.WriteThrough;
import io.linkshard.create.changelog.Change;
import io.linkshard.create.changelog.ChangeLog;
import io.linkshard.create.problem.ApiException;
import io.linkshard.create.problem.ErrorType;
import io.linkshard.create.storage.Transactions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Changes links. An edit is written only over the version it was worked out from, and is worked out again if another
 * came first. Its record and its place in the change log are written in the same transaction.
 */
@Component
public final class LinkEditor {
    private static final int ATTEMPTS = 50;

    private final LinkMapper mapper;
    private final LinkReader reader;
    private final Transactions transactions;
    private final ChangeLog log;
    private final WriteThrough cache;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    private record Edit(Link before, Link after) {}

    LinkEditor(
            LinkMapper mapper,
            LinkReader reader,
            Transactions transactions,
            ChangeLog log,
            WriteThrough cache,
            LifecycleSettings lifecycle,
            Clock clock) {
        this.mapper = mapper;
        this.reader = reader;
        this.transactions = transactions;
        this.log = log;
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
        return editAll(List.of(link), by, change).stream().findAny().orElseThrow(() -> ApiException.notFound("link"));
    }

    /** As {@link #edit}, with one transaction a shard. Links that were deleted meanwhile are left out of the result. */
    public List<Link> editAll(Collection<Link> links, Origin by, UnaryOperator<Link> change) {
        List<Link> results = new ArrayList<>();
        links.stream()
                .collect(Collectors.groupingBy(link -> link.key().shard()))
                .forEach((shard, some) -> results.addAll(editShard(shard, some, by, change)));
        return results;
    }

    private List<Link> editShard(int shard, Collection<Link> links, Origin by, UnaryOperator<Link> change) {
        List<Link> results = new ArrayList<>();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Map<LinkKey, Edit> edits = new TreeMap<>();
            for (Link before : links.stream().filter(reader::exists).toList()) {
                Link after = change.apply(before);
                if (after.equals(before)) {
                    results.add(before);
                } else {
                    edits.put(before.key(), new Edit(before, after.next(clock.instant())));
                }
            }
            if (!edits.isEmpty()) {
                List<Change> changes = transactions.onShard(shard, jdbc -> write(jdbc, edits.values(), by));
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
        throw new ApiException(ErrorType.CONFLICT, "Too many others are changing the link at once. Try again.");
    }

    private List<Change> write(JdbcTemplate transaction, Collection<Edit> edits, Origin by) {
        Map<LinkKey, Long> versions = new HashMap<>();
        for (Edit edit : edits) {
            Link after = edit.after();
            LinkKey key = after.key();
            var unchanged =
                    LinkReader.where(key).eq("version", edit.before().version()).lt("tier", LinkRow.FORGOTTEN);
            if (mapper.update(LinkRow.of(after, lifecycle), unchanged) == 1) {
                mapper.insertChange(
                        key.domainId(),
                        key.code().value(),
                        after.version(),
                        after.updatedAt().toEpochMilli(),
                        Json.MAPPER.writeValueAsString(Revision.between(edit.before(), after, by)));
                versions.put(key, after.version());
            }
        }
        return log.append(transaction, versions);
    }
}
