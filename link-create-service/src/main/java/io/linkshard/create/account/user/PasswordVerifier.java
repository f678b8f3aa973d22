package io.linkshard.create.account.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Client;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Checks a user's own password. Wrong ones are limited per user and network, and ten times as loosely per network and
 * per user, so that one guesser cannot lock a user out and many cannot guess freely. An unknown name costs the same time
 * and tokens as a known one.
 */
@Component
final class PasswordVerifier {
    private record Limit(Rate rate, String subject) {}

    private final UserStore store;
    private final PasswordEncoder passwords;
    private final RateLimits limits;
    private final AccountSettings settings;
    private final Transactions transactions;

    PasswordVerifier(
            UserStore store,
            PasswordEncoder passwords,
            RateLimits limits,
            AccountSettings settings,
            Transactions transactions) {
        this.store = store;
        this.passwords = passwords;
        this.limits = limits;
        this.settings = settings;
        this.transactions = transactions;
    }

    /** For a signed-in user who is about to change how they sign in. Errors name the field {@code currentPassword}. */
    UserRow confirm(Caller caller, String password) {
        UserRow user = transactions.onMain(() -> store.find(caller.userId())).orElseThrow();
        if (!verify(user.foldedName, user, password, caller.client())) {
            throw wrongPassword();
        }
        return user;
    }

    static ApiException wrongPassword() {
        return ApiException.invalid("currentPassword", Message.of("account.wrong-password"));
    }

    boolean verify(String foldedName, @Nullable UserRow user, String password, Client client) {
        settings.requirePasswords();
        // With the password's version in it, so that a new password starts with full buckets.
        String nameAndVersion =
                foldedName + ":" + (user == null ? UserStore.FIRST_PASSWORD_VERSION : user.passwordVersion);
        String subject = HexFormat.of().formatHex(Digests.sha256(nameAndVersion.getBytes(UTF_8)), 0, 16);
        String network = String.valueOf(client.address());
        List<Limit> all = List.of(
                limit("sign-in", 1, Message.of("account.rate-of-wrong-passwords"), subject + ":" + network),
                limit("sign-in-network", 10, Message.of("account.rate-of-wrong-passwords-network"), network),
                limit("sign-in-user", 10, Message.of("account.rate-of-wrong-passwords-user"), subject));
        all.forEach(limit -> limits.take(limit.rate(), limit.subject()));
        if (user == null || !user.hasPassword() || UserPasswords.tooLong(password)) {
            var unused = passwords.encode("as slow as a real check");
            return false;
        }
        boolean right = passwords.matches(password, user.passwordHash);
        if (right) {
            all.forEach(limit -> limits.giveBack(limit.rate(), limit.subject()));
        }
        return right;
    }

    private Limit limit(String kind, int times, Message counted, String subject) {
        return new Limit(new Rate(kind, times * settings.signInAttempts(), settings.signInWindow(), counted), subject);
    }
}
