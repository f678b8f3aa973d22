package io.linkshard.create.account.invitation;

import io.linkshard.create.account.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An invitation that can still be accepted. */
public record Invitation(
        long id,
        long workspaceId,
        String workspace,
        Role role,
        @Nullable String email,
        String invitedBy,
        Instant expiresAt,
        Instant createdAt) {}
