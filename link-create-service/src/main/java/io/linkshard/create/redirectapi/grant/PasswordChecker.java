package io.linkshard.create.redirectapi.grant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.Grant;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Checks a link's password. An attempt is counted in MySQL before the hash is worked out and taken back if it was
 * right, so neither parallel guesses nor several instances get past the limit. Hashing may take half the cores, which
 * leaves the API the rest however many people guess.
 */
@Component
final class PasswordChecker {

    private static final Grant.Response WRONG = new Grant.Response(Grant.Verdict.WRONG_PASSWORD, null, 0);
    private static final Duration QUEUE_TIMEOUT = Duration.ofMillis(1500);

    /** bcrypt would ignore the rest, and no link has a longer one. */
    private static final int MAX_BYTES = 72;

    private final Semaphore permits =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
    private final PasswordAttemptStore store;
    private final PasswordEncoder encoder;
    private final GrantSettings settings;
    private final Clock clock;

    PasswordChecker(PasswordAttemptStore store, PasswordEncoder encoder, GrantSettings settings, Clock clock) {
        this.store = store;
        this.encoder = encoder;
        this.settings = settings;
        this.clock = clock;
    }

    /** Returns null if the password is right, or else the answer that says why not. */
    Grant.@Nullable Response check(LinkKey key, String hash, Grant.Request request) {
        String password = request.password();
        if (password == null || password.isEmpty()) {
            return WRONG;
        }
        byte[] visitor = HexFormat.of().parseHex(request.visitor());
        acquirePermit();
        try {
            long now = clock.millis();
            PasswordAttemptStore.Attempts attempts = store.add(key, visitor, now, settings.window());
            if (attempts.count() > settings.attempts()) {
                return new Grant.Response(
                        Grant.Verdict.TOO_MANY_ATTEMPTS, null, (attempts.resetsAt() - now + 999) / 1000);
            }
            if (password.getBytes(UTF_8).length > MAX_BYTES || !encoder.matches(password, hash)) {
                return WRONG;
            }
            store.takeBack(key, visitor);
            return null;
        } finally {
            permits.release();
        }
    }

    private void acquirePermit() {
        try {
            if (permits.tryAcquire(QUEUE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ApiException(ErrorType.UNAVAILABLE, Message.of("redirectapi.too-many-password-checks"));
    }
}
