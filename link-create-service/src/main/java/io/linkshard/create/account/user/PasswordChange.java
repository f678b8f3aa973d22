package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;

/** A user's request to change their own password. */
public record PasswordChange(
        @Schema(example = "correct horse battery") @NotNull @CodePointLength(max = 1000)
        String currentPassword,

        @Schema(description = "From 8 characters to 72 bytes", example = "staple in the stable") @NotNull
        String newPassword) {
    @Override
    public String toString() {
        return "PasswordChange";
    }
}
