package io.linkshard.create.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Digests;
import java.time.Instant;
import java.util.HexFormat;
import tools.jackson.databind.JsonNode;

/** An event as a receiver gets it. */
public record WebhookEvent(String id, String type, Instant timestamp, JsonNode data) {
    /** Follows from what happened and from nothing else, so that every retry and replay gives the same id. */
    public static String idOf(String type, long workspaceId, String key) {
        return "evt_" + digest(type + " " + workspaceId + " " + key);
    }

    static String digest(String text) {
        return HexFormat.of().formatHex(Digests.sha256(text.getBytes(UTF_8)), 0, 16);
    }
}
