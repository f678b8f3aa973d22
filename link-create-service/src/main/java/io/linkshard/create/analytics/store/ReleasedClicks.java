package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Finds the workspace, group and tags of visits that release 0.1.0 stored, which kept none of them in the click log. The
 * group and tags are those at the time of the visit, as in the sums: the link's edits since then are taken back.
 */
@Component
public final class ReleasedClicks {

    /** The workspace of a visit whose link was never stored. No report on a workspace has it. */
    static final long NO_WORKSPACE = -1;

    private static final int EDITS_PER_QUERY = 50;

    private final LinkReader links;
    private final RevisionStore revisions;

    private record Filing(long workspace, long group, List<String> tags) {}

    ReleasedClicks(LinkReader links, RevisionStore revisions) {
        this.links = links;
        this.revisions = revisions;
    }

    /** The same visits in the same order. Those that have a workspace already cost nothing. */
    public List<ParsedClick> complete(List<ParsedClick> clicks) {
        Map<LinkKey, Long> earliest = new HashMap<>();
        for (ParsedClick click : clicks) {
            if (click.workspace() == ClickRows.RELEASED) {
                earliest.merge(click.key(), click.time(), Math::min);
            }
        }
        Map<LinkKey, NavigableMap<Long, Filing>> histories = new HashMap<>();
        for (List<LinkKey> batch : links.batches(new ArrayList<>(earliest.keySet()))) {
            links.findAll(batch)
                    .forEach((key, link) -> histories.put(key, history(link, earliest.getOrDefault(key, 0L))));
        }
        return clicks.stream()
                .map(click -> {
                    if (click.workspace() != ClickRows.RELEASED) {
                        return click;
                    }
                    NavigableMap<Long, Filing> history = histories.get(click.key());
                    Filing then = history == null
                            ? new Filing(NO_WORKSPACE, 0, List.of())
                            : Objects.requireNonNull(history.higherEntry(click.time()))
                                    .getValue();
                    return click.filedUnder(then.workspace(), then.group(), then.tags());
                })
                .toList();
    }

    /** How the link has been filed since this time, by when each filing ended. */
    private NavigableMap<Long, Filing> history(Link link, long since) {
        Filing filing = new Filing(
                link.workspaceId(), link.options().groupId(), link.options().tags());
        NavigableMap<Long, Filing> history = new TreeMap<>(Map.of(Long.MAX_VALUE, filing));
        long before = link.version() + 1;
        boolean more = link.version() > 1 && link.updatedAt().toEpochMilli() > since;
        while (more) {
            List<RevisionStore.Stored> edits = revisions.between(link.key(), 0, before, EDITS_PER_QUERY);
            more = edits.size() == EDITS_PER_QUERY;
            for (RevisionStore.Stored edit : edits) {
                filing = before(edit.revision(), filing);
                history.put(edit.changedAt().toEpochMilli(), filing);
                before = edit.version();
                more &= edit.changedAt().toEpochMilli() > since;
            }
        }
        return history;
    }

    private static Filing before(Revision edit, Filing after) {
        long group = after.group();
        List<String> tags = after.tags();
        Revision.Difference moved = edit.fields().get("groupId");
        if (moved != null) {
            group = moved.from() == null ? 0 : moved.from().asLong(0);
        }
        Revision.Difference tagged = edit.fields().get("tags");
        if (tagged != null) {
            tags = tagged.from() == null
                    ? List.of()
                    : tagged.from().valueStream().map(JsonNode::asString).toList();
        }
        return new Filing(after.workspace(), group, tags);
    }
}
