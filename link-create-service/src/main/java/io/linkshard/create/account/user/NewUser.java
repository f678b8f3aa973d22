package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.jspecify.annotations.Nullable;

/** An administrator's request to make a user. */
public record NewUser(
        @Schema(description = "Up to 64 letters, digits and . _ @ + -", example = "ann") @NotNull
        String username,

        @Schema(description = "From 8 characters to 72 bytes", example = "correct horse battery") @NotNull
        String password,

        @Nullable Boolean admin) {
    @Override
    public String toString() {
        return "NewUser " + username;
    }
}
