package io.linkshard.create.link.input;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.web.WorkspaceLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** Hashes links' passwords, one at a time for each workspace, so that its batches leave cores for checking visitors' ones. */
@Component
final class PasswordHasher {
    /** Longer than the longest line can take, since a refusal would fail an import's row. */
    private static final Duration MAX_WAIT = Duration.ofMinutes(10);

    private final PasswordEncoder encoder;
    private final WorkspaceLimit limit;

    PasswordHasher(PasswordEncoder encoder, MeterRegistry meters) {
        this.encoder = encoder;
        limit = new WorkspaceLimit("passwords", 1, MAX_WAIT, meters);
    }

    String hash(long workspaceId, String password) {
        try (WorkspaceLimit.Permit turn = limit.acquire(workspaceId)) {
            return requireNonNull(encoder.encode(password));
        }
    }
}
