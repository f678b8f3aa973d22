package io.linkshard.create.account.apikey;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A key as its workspace sees it. */
public record ApiKey(
        long id,
        long workspaceId,
        String name,

        @Schema(description = "The secret, only in the answer that made the key")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String apiKey,

        @Schema(description = "The secret's first characters")
        String hint,

        @Schema(description = "Whose key it is") String username,
        Role role,

        @Schema(description = "The one thing that the key may do; null for all that its role allows") @Nullable
        KeyScope scope,

        @Schema(description = "Requests a second; 0 for no limit")
        int rateLimit,

        @Nullable Instant expiresAt,
        @Schema(description = "To the minute") @Nullable Instant lastUsedAt,
        Instant createdAt) {
    @Override
    public String toString() {
        return "ApiKey " + id;
    }
}
