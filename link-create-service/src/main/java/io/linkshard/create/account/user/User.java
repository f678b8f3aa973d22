package io.linkshard.create.account.user;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Someone who can sign in. */
public record User(
        long id,
        String username,
        boolean admin,
        boolean banned,
        @Nullable String banReason,
        Instant createdAt) {}
