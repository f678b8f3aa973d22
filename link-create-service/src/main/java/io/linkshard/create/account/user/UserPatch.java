package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An administrator's changes to a user. A field that is absent stays as it is, and null clears only the e-mail address. */
public record UserPatch(
        @Schema(description = "Signs the user out everywhere") @Nullable
        String password,

        @Nullable Boolean admin,

        @Schema(description = "Stops the user's sign-ins, keys and jobs. Their links go on working") @Nullable
        Boolean disabled,

        @Schema(description = "Where reset links go") @Nullable
        String email) {
    @Override
    public String toString() {
        return "UserPatch";
    }
}
