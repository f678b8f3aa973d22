package io.linkshard.create.link.bulk;

import io.linkshard.common.Json;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.search.LinkFilter;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a bulk edit is to do, as it is stored.
 *
 * @param patch null to delete the links
 * @param passwordHash of the password that the patch sets, which itself is never stored
 * @param undoes the bulk edit that this one reverses
 */
record BulkEditTask(
        LinkFilter filter,
        @Nullable ObjectNode patch,
        @Nullable String passwordHash,
        Origin by,
        @Nullable Long undoes) {
    /** For links that were picked by hand, and are changed at once. */
    static BulkEditTask ofPicked(long workspaceId, Origin by, boolean delete) {
        return new BulkEditTask(
                LinkFilter.none(workspaceId), delete ? null : Json.MAPPER.createObjectNode(), null, by, null);
    }

    /** The patch is an invalid one, so that an older instance, which knows no undo, fails the task and changes nothing. */
    static BulkEditTask undoing(long workspaceId, long id, Origin by) {
        return new BulkEditTask(
                LinkFilter.none(workspaceId), Json.MAPPER.createObjectNode().put("undo", id), null, by, id);
    }

    long workspaceId() {
        return filter.workspaceId();
    }

    /**
     * An older instance would overlook the filter's extras, and so change too many links. Such a task is stored inside
     * one that the older instance can only fail.
     */
    String toJson() {
        if (filter.extras() == null && filter.status() != LinkStatus.DAMAGED) {
            return Json.MAPPER.writeValueAsString(this);
        }
        ObjectNode invalid = Json.MAPPER.createObjectNode().put("needsUpgrade", true);
        ObjectNode wrapper =
                Json.MAPPER.valueToTree(new BulkEditTask(LinkFilter.none(workspaceId()), invalid, null, by, null));
        return Json.MAPPER.writeValueAsString(wrapper.set("task", Json.MAPPER.valueToTree(this)));
    }

    static BulkEditTask fromJson(String json) {
        JsonNode stored = Json.MAPPER.readTree(json);
        return Json.MAPPER.treeToValue(stored.has("task") ? stored.get("task") : stored, BulkEditTask.class);
    }
}
