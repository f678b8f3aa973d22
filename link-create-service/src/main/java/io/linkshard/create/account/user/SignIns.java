package io.linkshard.create.account.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKeySecrets;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.account.workspace.Membership;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Everything that takes a user's own password: signing in, registering and changing it. Wrong ones are limited per user
 * and network, and ten times as loosely per network and per user, so that one guesser cannot lock a user out and many
 * cannot guess freely. An unknown name costs the same time and tokens as a known one.
 */
@Component
public final class SignIns {
    private static final Rate REGISTRATIONS =
            new Rate("registration", 20, Duration.ofHours(1), Message.of("account.rate-of-registrations"));

    private final UserStore store;
    private final Workspaces workspaces;
    private final Users users;
    private final PasswordEncoder passwords;
    private final RateLimits limits;
    private final AccountSettings settings;
    private final Transactions transactions;

    private record Limit(Rate rate, String subject) {}

    SignIns(
            UserStore store,
            Workspaces workspaces,
            Users users,
            PasswordEncoder passwords,
            RateLimits limits,
            AccountSettings settings,
            Transactions transactions) {
        this.store = store;
        this.workspaces = workspaces;
        this.users = users;
        this.passwords = passwords;
        this.limits = limits;
        this.settings = settings;
        this.transactions = transactions;
    }

    /** @throws ApiException as "unauthenticated", "rate limited" or, for a banned user, "forbidden" */
    public SignIn signIn(String username, String password, Client client) {
        String name = Text.abbreviate(username, 200);
        UserRow user = transactions.onMain(() -> store.find(name)).orElse(null);
        if (!verifyPassword(AccountNames.foldCase(name), user, password, client) || user == null) {
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.wrong-credentials"));
        }
        if (user.banned) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.banned"));
        }
        return user.toSignIn();
    }

    /**
     * The signed-in user in the workspace or, if they are no member of it, in the one they joined first. Empty if they
     * have been banned or their password has changed.
     */
    public Optional<Caller> caller(SignIn signIn, @Nullable Long workspaceId, Client client) {
        long userId = signIn.userId();
        return transactions.onMain(() -> store.find(userId)
                .filter(user -> !user.banned && user.passwordVersion == signIn.passwordVersion())
                .flatMap(user -> chooseMembership(userId, workspaceId)
                        .map(chosen ->
                                new Caller(userId, chosen.workspaceId(), chosen.role(), user.isAdmin, null, client))));
    }

    public boolean registrationOpen() {
        return settings.registration();
    }

    public SignIn register(Input<Registration> input, Client client) {
        return users.createWithWorkspace(
                checkRegistration(input, client),
                false,
                (userId, workspaceId) -> new SignIn(userId, UserStore.FIRST_PASSWORD_VERSION));
    }

    public Users.Created registerWithKey(Input<Registration> input, Client client) {
        return users.createWithKey(checkRegistration(input, client), false, null, ApiKeySecrets.generate());
    }

    /** Ends every sign-in of the user but the one returned. */
    public SignIn changePassword(Caller caller, Input<PasswordChange> input) {
        input.parse("newPassword", input.unchecked().newPassword(), UserPasswords::parse);
        PasswordChange request = input.valid();
        UserRow user = transactions.onMain(() -> store.find(caller.userId())).orElseThrow();
        // With the version that was verified, so that an old password cannot undo a reset made meanwhile.
        if (!verifyPassword(user.foldedName, user, request.currentPassword(), caller.client())
                || !users.setPassword(caller.userId(), user.passwordVersion, request.newPassword())) {
            throw ApiException.invalid("currentPassword", Message.of("account.wrong-password"));
        }
        return new SignIn(caller.userId(), user.passwordVersion + 1);
    }

    private Optional<Membership> chooseMembership(long userId, @Nullable Long workspaceId) {
        List<Membership> all = workspaces.membershipsOf(userId);
        return all.stream()
                .filter(membership -> workspaceId != null && membership.workspaceId() == workspaceId)
                .findAny()
                .or(() -> all.stream().findFirst());
    }

    private Users.Credentials checkRegistration(Input<Registration> input, Client client) {
        if (!settings.registration()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.registration-closed"));
        }
        Registration request = input.unchecked();
        String username = Users.validateCredentials(input, request.username(), request.password());
        limits.take(REGISTRATIONS, String.valueOf(client.address()));
        return new Users.Credentials(username, users.hash(request.password()));
    }

    private boolean verifyPassword(String foldedName, @Nullable UserRow user, String password, Client client) {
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
        if (user == null || UserPasswords.tooLong(password)) {
            users.hash("as slow as a real check");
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
