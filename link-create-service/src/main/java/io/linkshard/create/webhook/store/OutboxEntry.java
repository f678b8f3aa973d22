package io.linkshard.create.webhook.store;

import io.linkshard.common.code.LinkKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * An event as its cause wrote it, before it is known which webhooks get it.
 *
 * @param code null for an event of no link
 * @param groupId of the link when it was clicked, like {@code tags}. Other events go by the link as it is when they are sent.
 */
public record OutboxEntry(
        String id,
        String type,
        long workspaceId,
        long time,
        int domainId,
        @Nullable String code,
        @Nullable Long groupId,
        @Nullable List<String> tags,
        ObjectNode data) {

    public @Nullable LinkKey link() {
        return code == null ? null : LinkKey.of(domainId, code);
    }

    /** For an event about a click. */
    public String clickId() {
        return data.required("clickId").asString();
    }
}
