package io.linkshard.create.account.user;

import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.SignIn;
import java.time.Instant;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reset links in MySQL, by the hashes of their tokens. Callers supply the transaction. */
@Component
final class PasswordResetStore {
    private final JdbcClient jdbc;

    PasswordResetStore(DataSource dataSource) {
        jdbc = JdbcClient.create(dataSource);
    }

    void insert(String token, SignIn replaced, Instant expiresAt) {
        jdbc.sql("INSERT INTO password_reset (token_hash, user_id, password_version, expires_at) VALUES (?, ?, ?, ?)")
                .params(
                        SecretTokens.hash(token),
                        replaced.userId(),
                        replaced.passwordVersion(),
                        expiresAt.toEpochMilli())
                .update();
    }

    /** The user, and the version of the password that the link replaces. */
    Optional<SignIn> find(String token, Instant now) {
        return jdbc.sql("SELECT user_id, password_version FROM password_reset WHERE token_hash = ? AND expires_at > ?")
                .params(SecretTokens.hash(token), now.toEpochMilli())
                .query((row, n) -> new SignIn(row.getLong(1), row.getLong(2)))
                .optional();
    }

    void deleteOf(long userId) {
        jdbc.sql("DELETE FROM password_reset WHERE user_id = ?").param(userId).update();
    }

    void deleteExpired(Instant now) {
        jdbc.sql("DELETE FROM password_reset WHERE expires_at <= ? LIMIT 100")
                .param(now.toEpochMilli())
                .update();
    }
}
