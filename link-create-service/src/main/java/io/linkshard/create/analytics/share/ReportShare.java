package io.linkshard.create.analytics.share;

import io.linkshard.common.code.LinkKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A shared report as MySQL has it.
 *
 * @param token the secret at the end of its address
 */
public record ReportShare(
        long id,
        long workspaceId,
        String token,
        @Nullable String name,
        Subject subject,
        @Nullable String passwordHash,
        @Nullable Instant expiresAt,
        long createdBy,
        Instant createdAt) {

    /** Where the console serves a share, followed by its token. */
    public static final String PATH = "/console/shared/";

    /** What is reported on. Exactly one component is set. */
    public record Subject(
            @Nullable LinkKey link,
            @Nullable Long groupId,
            @Nullable String tag,
            @Nullable Long importId) {}

    public String path() {
        return PATH + token;
    }

    boolean expired(Instant now) {
        return expiresAt != null && !now.isBefore(expiresAt);
    }

    ReportShare withId(long given) {
        return new ReportShare(given, workspaceId, token, name, subject, passwordHash, expiresAt, createdBy, createdAt);
    }
}
