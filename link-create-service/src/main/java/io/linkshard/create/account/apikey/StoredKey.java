package io.linkshard.create.account.apikey;

import io.linkshard.create.account.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A key, with what its user and their membership are now. */
record StoredKey(
        long id,
        long workspaceId,
        long userId,
        String username,
        String name,
        String hint,
        Role keyRole,
        @Nullable KeyScope keyScope,
        Role memberRole,
        boolean isAdmin,
        @Nullable Integer rateLimit,
        @Nullable Instant expiresAt,
        @Nullable Instant lastUsedAt,
        Instant createdAt) {

    /** The lower of the key's own role and its user's. */
    Role role() {
        return memberRole.includes(keyRole) ? keyRole : memberRole;
    }
}
