package io.linkshard.create.webhook.manage;

import io.linkshard.create.platform.input.NotCleared;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A merge patch of a webhook. */
public record WebhookPatch(
        @NotCleared @Nullable String url,
        @NotCleared @Size(max = 20) @Nullable List<EventType> events,
        @Nullable String group,
        @Nullable String tag,

        @Range(min = 1, max = Webhook.MAX_BATCH_SIZE) @Nullable
        Integer batchSize,

        @NotCleared @Nullable Boolean enabled) {}
