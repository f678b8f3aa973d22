package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An administrator's changes to a user. A field that is absent or null stays as it is. */
public record UserPatch(
        @Schema(description = "Signs the user out everywhere") @Nullable
        String password,

        @Nullable Boolean admin) {
    @Override
    public String toString() {
        return "UserPatch";
    }
}
