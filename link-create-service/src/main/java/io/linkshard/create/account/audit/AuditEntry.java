package io.linkshard.create.account.audit;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One thing that somebody did. */
public record AuditEntry(
        long id,
        Instant time,

        @Schema(description = "A user's name; null for the operator, and for somebody who was not signed in") @Nullable
        String actor,

        @Schema(example = "key.created") String action,

        @Schema(description = "The name or id of what was acted on")
        String target,

        ObjectNode details,

        @Schema(description = "Null for what belongs to no workspace") @Nullable
        Long workspaceId,

        @Schema(description = "The key that the actor used; null in the console") @Nullable
        Long keyId,

        @Schema(description = "The actor's address, masked") @Nullable
        String network) {}
