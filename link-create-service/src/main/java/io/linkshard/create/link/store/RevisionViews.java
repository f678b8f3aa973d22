package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.RevisionView;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.platform.web.Page;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** A link's edits, as its owner sees them. */
@Component
public final class RevisionViews {
    /** One edit can take half a megabyte, so they are read a few at a time. */
    private static final int EDITS_A_READ = 25;

    private static final long PAGE_BYTES = 4 << 20;

    private final RevisionStore revisions;
    private final Groups groups;

    RevisionViews(RevisionStore revisions, Groups groups) {
        this.revisions = revisions;
        this.groups = groups;
    }

    /** Newest first. A page of very large edits has fewer than the limit. */
    public Page<RevisionView> page(Link link, @Nullable String cursor, int limit) {
        if (cursor != null && !cursor.matches("\\d{0,18}")) {
            throw Page.badCursor();
        }
        long before = cursor == null || cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor);
        List<RevisionView> changes = new ArrayList<>();
        long bytes = 0;
        while (true) {
            List<RevisionStore.Stored> read = revisions.between(link.key(), 0, before, EDITS_A_READ);
            for (RevisionStore.Stored edit : read) {
                if (changes.size() == limit || bytes > PAGE_BYTES) {
                    return new Page<>(changes, Long.toString(before));
                }
                changes.add(withGroupNames(edit));
                bytes += Json.write(edit.revision()).length;
                before = edit.version();
            }
            if (read.size() < EDITS_A_READ) {
                return new Page<>(changes, null);
            }
        }
    }

    /** Whether somebody has edited the link since it had this version. Its last click raises the version too, but is no edit. */
    public boolean editedSince(Link link, long version) {
        return version != link.version()
                && (version < 1
                        || version > link.version()
                        || !revisions
                                .between(link.key(), version, link.version() + 1, 1)
                                .isEmpty());
    }

    /** Who deleted each of those links that are deleted. */
    public Map<LinkKey, Origin> deletedBy(List<Link> links) {
        Map<LinkKey, Long> versions = new HashMap<>();
        links.stream()
                .filter(link -> link.deletedAt() != null)
                .forEach(link -> versions.put(link.key(), link.version()));
        Map<LinkKey, Origin> found = new HashMap<>();
        // The deletion is the last edit, unless a ban came after it.
        while (!versions.isEmpty()) {
            revisions.at(versions).forEach((key, revision) -> {
                if (revision.deletes()) {
                    found.put(key, revision.by());
                }
            });
            versions.replaceAll((key, version) -> version - 1);
            versions.entrySet().removeIf(next -> found.containsKey(next.getKey()) || next.getValue() < 2);
        }
        return found;
    }

    private RevisionView withGroupNames(RevisionStore.Stored change) {
        Map<String, Revision.Difference> fields =
                new TreeMap<>(change.revision().fields());
        Revision.Difference moved = fields.remove("groupId");
        if (moved != null) {
            fields.put("group", new Revision.Difference(groupName(moved.from()), groupName(moved.to())));
        }
        return new RevisionView(
                change.version(), change.changedAt(), change.revision().by(), fields);
    }

    private JsonNode groupName(@Nullable JsonNode id) {
        return Json.MAPPER
                .getNodeFactory()
                .stringNode(groups.nameOf(requireNonNull(id).asLong()));
    }
}
