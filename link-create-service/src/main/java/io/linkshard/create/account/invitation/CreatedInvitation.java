package io.linkshard.create.account.invitation;

import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Only this answer holds the link. */
public record CreatedInvitation(
        long id,

        @Schema(description = "Whoever opens it first can join")
        String url,

        Role role,
        @Nullable String email,

        @Schema(description = "Whether the mail server took a mail with the link")
        boolean mailed,

        Instant expiresAt) {
    @Override
    public String toString() {
        return "CreatedInvitation " + id;
    }
}
