package io.linkshard.create.account.user;

import io.linkshard.create.platform.openapi.About;
import jakarta.validation.constraints.NotNull;

/** A request to make one's own account. */
public record Registration(
        @About(value = "Up to 64 letters, digits and . _ @ + -", example = "ann") @NotNull
        String username,

        @About(value = "From 8 characters to 72 bytes", example = "correct horse battery") @NotNull
        String password) {
    @Override
    public String toString() {
        return "Registration " + username;
    }
}
