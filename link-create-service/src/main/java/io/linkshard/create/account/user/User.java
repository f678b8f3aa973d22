package io.linkshard.create.account.user;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Someone who can sign in. */
public record User(
        long id,
        String username,
        boolean admin,
        boolean banned,
        @Nullable String banReason,

        @Schema(description = "Their sign-ins, keys and jobs are stopped; their links work")
        boolean disabled,

        @Schema(description = "Where reset links go") @Nullable
        String email,

        @Schema(description = "False for somebody who uses single sign-on only")
        boolean hasPassword,

        boolean secondFactor,
        Instant createdAt) {}
