package io.linkshard.create.account.user;

import jakarta.validation.constraints.NotNull;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** A user's request to set their e-mail address, or with null to remove it. */
public record EmailChange(
        @Nullable String email,
        @NotNull @CodePointLength(max = 1000) String currentPassword) {
    @Override
    public String toString() {
        return "EmailChange";
    }
}
