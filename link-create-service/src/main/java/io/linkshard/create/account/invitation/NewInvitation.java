package io.linkshard.create.account.invitation;

import io.linkshard.create.account.Role;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An owner's request to invite somebody. */
public record NewInvitation(
        @Schema(description = "editor by default", example = "editor") @Nullable
        Role role,

        @Schema(description = "Where to mail the link, if the installation sends mail") @Nullable
        String email) {}
