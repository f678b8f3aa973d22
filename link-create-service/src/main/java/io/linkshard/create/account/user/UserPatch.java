package io.linkshard.create.account.user;

import io.linkshard.create.platform.openapi.About;
import org.jspecify.annotations.Nullable;

/** An administrator's changes to a user. A field that is absent or null stays as it is. */
public record UserPatch(
        @About("Signs the user out everywhere") @Nullable String password,
        @Nullable Boolean admin) {
    @Override
    public String toString() {
        return "UserPatch";
    }
}
