package io.linkshard.create.account.user;

import jakarta.validation.constraints.NotNull;

/** The password that somebody chooses through a reset link. */
public record NewPassword(@NotNull String newPassword) {
    @Override
    public String toString() {
        return "NewPassword";
    }
}
