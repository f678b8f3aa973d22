package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;

/** A request to make one's own account. */
public record Registration(
        @Schema(description = "Up to 64 letters, digits and . _ @ + -", example = "ann") @NotNull
        String username,

        @Schema(description = "From 8 characters to 72 bytes", example = "correct horse battery") @NotNull
        String password) {
    @Override
    public String toString() {
        return "Registration " + username;
    }
}
