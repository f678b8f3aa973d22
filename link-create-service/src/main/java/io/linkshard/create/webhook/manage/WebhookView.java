package io.linkshard.create.webhook.manage;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A webhook as its workspace sees it.
 *
 * @param secret only in the answer that makes or rotates it
 * @param status {@code active}, {@code failing}, {@code disabled}, or {@code gone} after the receiver answered 410
 * @param pendingEvents that wait to be delivered
 * @param failedEvents that were given up, and can be sent again
 */
public record WebhookView(
        long id,
        String url,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret,
        List<String> events,
        @Nullable String group,
        @Nullable String tag,
        int batchSize,
        boolean enabled,
        String status,
        long pendingEvents,
        long failedEvents,
        Instant createdAt) {}
