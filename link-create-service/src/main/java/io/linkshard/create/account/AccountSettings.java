package io.linkshard.create.account;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param registration whether anybody may make an account
 * @param passwords false if people may sign in only through the identity provider
 * @param keyRateLimit requests a second for a key that has no limit of its own; 0 for no limit
 * @param signInAttempts wrong passwords for one user from one network within {@code signInWindow}
 */
@ConfigurationProperties("link.accounts")
public record AccountSettings(
        @DefaultValue("false") boolean registration,
        @DefaultValue("true") boolean passwords,
        @DefaultValue("100") int keyRateLimit,
        @DefaultValue("10") int signInAttempts,
        @DefaultValue("15m") Duration signInWindow) {
    public static final int MAX_RATE = 1_000_000;

    public AccountSettings {
        if (keyRateLimit < 0 || keyRateLimit > MAX_RATE) {
            throw new IllegalArgumentException("link.accounts.key-rate-limit must be from 0 to " + MAX_RATE);
        }
        if (signInAttempts < 1 || signInAttempts > 10_000) {
            throw new IllegalArgumentException("link.accounts.sign-in-attempts must be from 1 to 10000");
        }
        if (signInWindow.toSeconds() < 1 || signInWindow.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("link.accounts.sign-in-window must be from 1s to 1d");
        }
    }

    /** @throws ApiException as "forbidden" if passwords are switched off */
    public void requirePasswords() {
        if (!passwords) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.passwords-off"));
        }
    }

    public int rateLimit(@Nullable Integer own) {
        return requireNonNullElse(own, keyRateLimit);
    }
}
