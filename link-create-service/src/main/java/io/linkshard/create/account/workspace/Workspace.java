package io.linkshard.create.account.workspace;

import io.linkshard.create.account.limit.LinkQuotas;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What links, keys and statistics belong to. */
public record Workspace(
        long id,
        String name,

        @Schema(description = "Its own limit of new links a month; null for the installation's") @Nullable
        Long linkQuota,

        @Schema(description = "The limit in force and its use; null if there is none")
        LinkQuotas.@Nullable Quota quota,

        @Schema(description = "Whether members who have a password must also have a second factor")
        boolean requireSecondFactor,

        Instant createdAt) {}
