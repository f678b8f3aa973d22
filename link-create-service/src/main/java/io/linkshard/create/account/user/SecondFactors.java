package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A user's authenticator app and recovery codes. Turning them on or off ends the user's other sign-ins. */
@Component
public final class SecondFactors {
    private static final int RECOVERY_CODES = 10;

    /** The sign-in that goes on, and the recovery codes, which are shown only this once. */
    public record Enabled(SignIn signIn, List<String> recoveryCodes) {}

    private final UserStore store;
    private final RecoveryCodeStore recoveryCodes;
    private final Users users;
    private final PasswordVerifier passwords;
    private final ApiKeyAuthenticator authenticator;
    private final RateLimits limits;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final Clock clock;

    SecondFactors(
            UserStore store,
            RecoveryCodeStore recoveryCodes,
            Users users,
            PasswordVerifier passwords,
            ApiKeyAuthenticator authenticator,
            RateLimits limits,
            AccountSettings settings,
            Transactions transactions,
            Clock clock) {
        this.store = store;
        this.recoveryCodes = recoveryCodes;
        this.users = users;
        this.passwords = passwords;
        this.authenticator = authenticator;
        this.limits = limits;
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** @param secret from {@link Totp#newSecret}, which the request's code proves the app to have */
    public Enabled enable(Caller caller, String secret, Input<SecondFactorProof> input) {
        UserRow user = passwords.confirm(caller, input.valid().currentPassword());
        if (user.totpSecret != null) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.second-factor-on"));
        }
        long step = Totp.stepOf(secret, normalize(input.valid().otp()), clock.instant())
                .orElseThrow(SecondFactors::wrongCode);
        List<String> codes = newCodes();
        return new Enabled(set(user, secret, step, codes, AuditActor.of(caller)), readable(codes));
    }

    /** Returns the sign-in that goes on. */
    public SignIn disable(Caller caller, Input<SecondFactorProof> input) {
        return set(confirm(caller, input), null, 0, List.of(), AuditActor.of(caller));
    }

    /** The old ones stop working. */
    public List<String> renewRecoveryCodes(Caller caller, Input<SecondFactorProof> input) {
        UserRow user = confirm(caller, input);
        List<String> codes = newCodes();
        return transactions.onMain(() -> {
            recoveryCodes.replace(caller.userId(), codes);
            users.record(AuditActor.of(caller), "user.recovery_codes_renewed", user.username, Map.of());
            return readable(codes);
        });
    }

    public int recoveryCodesLeft(Caller caller) {
        return transactions.onMain(() -> recoveryCodes.count(caller.userId()));
    }

    /** An administrator's help for somebody who has lost their device and their recovery codes. */
    public void reset(Caller caller, String username) {
        reset(username, AuditActor.of(caller.requireAdmin()));
    }

    void reset(String username, AuditActor actor) {
        long id = users.require(username).id();
        transactions
                .onMain(() -> store.find(id))
                .filter(user -> user.totpSecret != null)
                .ifPresent(user -> set(user, null, 0, List.of(), actor));
    }

    /** Uses up a code of either kind. Wrong ones are limited per user, whichever network they come from. */
    boolean verify(UserRow user, String typed) {
        long id = requireNonNull(user.id);
        Rate rate = new Rate(
                "second-factor",
                settings.signInAttempts(),
                settings.signInWindow(),
                Message.of("account.rate-of-wrong-codes"));
        limits.take(rate, Long.toString(id));
        String code = normalize(typed);
        OptionalLong step =
                user.totpSecret == null ? OptionalLong.empty() : Totp.stepOf(user.totpSecret, code, clock.instant());
        boolean right = transactions.onMain(
                () -> step.isPresent() ? store.useTotpStep(id, step.getAsLong()) : recoveryCodes.use(id, code));
        if (right) {
            limits.giveBack(rate, Long.toString(id));
        }
        return right;
    }

    private UserRow confirm(Caller caller, Input<SecondFactorProof> input) {
        UserRow user = passwords.confirm(caller, input.valid().currentPassword());
        if (!verify(user, input.valid().otp())) {
            throw wrongCode();
        }
        return user;
    }

    private SignIn set(UserRow user, @Nullable String secret, long usedStep, List<String> codes, AuditActor actor) {
        long id = requireNonNull(user.id);
        SignIn next = transactions.onMain(() -> {
            if (!store.setTotp(id, user.passwordVersion, secret, usedStep)) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("account.changed-meanwhile"));
            }
            recoveryCodes.replace(id, codes);
            users.record(
                    actor,
                    secret == null ? "user.second_factor_removed" : "user.second_factor_added",
                    user.username,
                    Map.of());
            return new SignIn(id, user.passwordVersion + 1);
        });
        authenticator.accessChanged();
        return next;
    }

    /** 80 bits each, too many to find from a hash. */
    private static List<String> newCodes() {
        return Stream.generate(() -> normalize(new Base32().encodeToString(SecretTokens.randomBytes(10))))
                .limit(RECOVERY_CODES)
                .toList();
    }

    private static List<String> readable(List<String> codes) {
        return codes.stream().map(code -> code.replaceAll("(.{4})(?=.)", "$1-")).toList();
    }

    /** Apps show a code in groups, and a Chinese keyboard types full-width digits. */
    private static String normalize(String typed) {
        return AccountNames.foldCase(Text.abbreviate(typed, 100)).replaceAll("[\\s-]", "");
    }

    private static ApiException wrongCode() {
        return ApiException.invalid("otp", Message.of("account.wrong-code"));
    }
}
