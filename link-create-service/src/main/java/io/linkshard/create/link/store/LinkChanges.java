package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkChange;
import io.linkshard.create.link.Revision;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads the record of a link's edits. */
@Component
public final class LinkChanges {
    private final Servers servers;
    private final Groups groups;

    LinkChanges(Servers servers, Groups groups) {
        this.servers = servers;
        this.groups = groups;
    }

    /** Newest first. */
    public Page<LinkChange> page(Link link, @Nullable String cursor, int limit) {
        if (cursor != null && !cursor.matches("\\d{0,18}")) {
            throw Page.badCursor();
        }
        LinkKey key = link.key();
        List<LinkChange> changes = servers.of(key.shard())
                .jdbc()
                .query(
                        "SELECT version, changed_at, detail FROM link_change_" + key.shard()
                                + " WHERE domain_id = ? AND code = ? AND version < ? ORDER BY version DESC LIMIT ?",
                        (row, n) -> {
                            Revision revision = Json.MAPPER.readValue(row.getString(3), Revision.class);
                            return new LinkChange(
                                    row.getLong(1),
                                    Instant.ofEpochMilli(row.getLong(2)),
                                    revision.by(),
                                    revision.fields());
                        },
                        key.domainId(),
                        key.code().value(),
                        cursor == null || cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor),
                        limit + 1);
        return new Page<>(
                changes.stream().limit(limit).map(this::withGroupNames).toList(),
                changes.size() > limit ? Long.toString(changes.get(limit - 1).version()) : null);
    }

    private LinkChange withGroupNames(LinkChange change) {
        Map<String, Revision.Difference> fields = new TreeMap<>(change.fields());
        Revision.Difference moved = fields.remove("groupId");
        if (moved != null) {
            fields.put("group", new Revision.Difference(groupName(moved.from()), groupName(moved.to())));
        }
        return new LinkChange(change.version(), change.changedAt(), change.by(), fields);
    }

    private JsonNode groupName(@Nullable JsonNode id) {
        return Json.MAPPER
                .getNodeFactory()
                .stringNode(groups.nameOf(requireNonNull(id).asLong()));
    }
}
