package io.linkshard.create.account.invitation;

import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** The account that somebody makes to accept an invitation. */
public record InvitedUser(
        @NotNull String username,
        @NotNull String password,
        @Nullable String email) {
    @Override
    public String toString() {
        return "InvitedUser";
    }
}
