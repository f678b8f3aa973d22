package io.linkshard.create.webhook.manage;

import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A request to make a webhook. */
public record NewWebhook(
        @Schema(example = "https://crm.example.com/hooks/linkshard") @NotNull
        String url,

        @Schema(example = "[\"link.clicked\"]") @NotNull @Size(max = 20)
        List<EventType> events,

        @Schema(description = "Only events of this group's links") @Nullable
        String group,

        @Schema(description = "Only events of links with this tag") @Nullable
        String tag,

        @Schema(description = "The most events in one request; 1 by default")
        @Range(min = 1, max = Webhook.MAX_BATCH_SIZE)
        @Nullable
        Integer batchSize) {}
