package io.linkshard.create.redirectapi.grant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.Grant;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Checks a link's password. An attempt is counted in MySQL before the hash is worked out and taken back if it was
 * right, so neither parallel guesses nor several instances get past the limit. Hashing may take half the cores, which
 * leaves the API the rest however many people guess.
 */
@Component
final class Passwords {
    private static final String ROW = " WHERE domain_id = ? AND code = ? AND visitor = ?";
    private static final Grant.Response WRONG = new Grant.Response(Grant.Verdict.WRONG_PASSWORD, null, 0);
    private static final Duration TURN_PATIENCE = Duration.ofMillis(1500);

    /** bcrypt would ignore the rest, and no link has a longer one. */
    private static final int MAX_BYTES = 72;

    private final Semaphore turns =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
    private final Servers servers;
    private final PasswordEncoder encoder;
    private final GrantSettings settings;
    private final Clock clock;

    private record Tally(int attempts, long forgetAt) {}

    Passwords(Servers servers, PasswordEncoder encoder, GrantSettings settings, Clock clock) {
        this.servers = servers;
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
        Server server = servers.of(key.shard());
        Object[] row = {key.domainId(), key.code().value(), HexFormat.of().parseHex(request.visitor())};
        awaitTurn();
        try {
            long now = clock.millis();
            Tally tally = server.transaction(jdbc -> count(jdbc, row, now));
            if (tally.attempts() > settings.attempts()) {
                return new Grant.Response(Grant.Verdict.TOO_MANY_ATTEMPTS, null, (tally.forgetAt() - now + 999) / 1000);
            }
            if (password.getBytes(UTF_8).length > MAX_BYTES || !encoder.matches(password, hash)) {
                return WRONG;
            }
            server.jdbc()
                    .update("UPDATE password_attempt SET attempts = attempts - 1" + ROW + " AND attempts > 0", row);
            return null;
        } finally {
            turns.release();
        }
    }

    private Tally count(JdbcTemplate transaction, Object[] row, long now) {
        transaction.update("""
                INSERT INTO password_attempt (domain_id, code, visitor, attempts, forget_at) VALUES (?, ?, ?, 1, ?)
                ON DUPLICATE KEY UPDATE attempts = IF(forget_at <= ?, 1, attempts + 1),
                  forget_at = IF(forget_at <= ?, VALUES(forget_at), forget_at)""", row[0], row[1], row[2], now + settings.window().toMillis(), now, now);
        return transaction.queryForObject(
                "SELECT attempts, forget_at FROM password_attempt" + ROW,
                (result, n) -> new Tally(result.getInt(1), result.getLong(2)),
                row);
    }

    private void awaitTurn() {
        try {
            if (turns.tryAcquire(TURN_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ApiException(ErrorType.UNAVAILABLE, Message.of("redirectapi.too-many-password-checks"));
    }
}
