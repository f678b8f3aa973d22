package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKeySecrets;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.account.workspace.Membership;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Signing in with a password, registering, and what a sign-in is good for afterwards. */
@Component
public final class SignIns {
    private static final Rate REGISTRATIONS =
            new Rate("registration", 20, Duration.ofHours(1), Message.of("account.rate-of-registrations"));

    /** A right password. If it {@code needsCode}, the sign-in must not be used before {@link #checkCode}. */
    public record FirstStep(SignIn signIn, boolean needsCode) {}

    private final UserStore store;
    private final Workspaces workspaces;
    private final Users users;
    private final PasswordVerifier passwords;
    private final SecondFactors factors;
    private final RateLimits limits;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final AuditLog audit;

    SignIns(
            UserStore store,
            Workspaces workspaces,
            Users users,
            PasswordVerifier passwords,
            SecondFactors factors,
            RateLimits limits,
            AccountSettings settings,
            Transactions transactions,
            AuditLog audit) {
        this.store = store;
        this.workspaces = workspaces;
        this.users = users;
        this.passwords = passwords;
        this.factors = factors;
        this.limits = limits;
        this.settings = settings;
        this.transactions = transactions;
        this.audit = audit;
    }

    /**
     * In one step.
     *
     * @param otp a code, which only a user with a second factor needs
     * @throws ApiException as "unauthenticated", "rate limited" or, for a banned or disabled user, "forbidden"
     */
    public SignIn signIn(String username, String password, String otp, Client client) {
        FirstStep step = checkPassword(username, password, client);
        return step.needsCode() ? checkCode(step.signIn(), otp, client) : step.signIn();
    }

    public FirstStep checkPassword(String username, String password, Client client) {
        String name = Text.abbreviate(username, 200);
        UserRow user = transactions.onMain(() -> store.find(name)).orElse(null);
        if (!passwords.verify(AccountNames.foldCase(name), user, password, client) || user == null) {
            // Also for an unknown name, so that it takes as long. That name may be a mistyped password, so it is left
            // out.
            recordFailure(user == null ? "" : user.username, "password", client);
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.wrong-credentials"));
        }
        requireActive(user, client);
        return new FirstStep(user.toSignIn(), user.totpSecret != null);
    }

    /** @param first what {@link #checkPassword} gave */
    public SignIn checkCode(SignIn first, String otp, Client client) {
        UserRow user = transactions
                .onMain(() -> current(first))
                .orElseThrow(
                        () -> new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.wrong-credentials")));
        if (otp.isBlank()) {
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.code-required"));
        }
        if (!factors.verify(user, otp)) {
            recordFailure(user.username, "code", client);
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.wrong-code-detail"));
        }
        return first;
    }

    /**
     * The signed-in user in the workspace or, if they are no member of it, in the one they joined first. Empty if they
     * have been banned or disabled, or their password has changed.
     */
    public Optional<Caller> caller(SignIn signIn, @Nullable Long workspaceId, Client client) {
        return transactions.onMain(() -> current(signIn).flatMap(user -> caller(user, workspaceId, client)));
    }

    /** The same in the workspace that the user last used. */
    public Optional<Caller> landing(SignIn signIn, Client client) {
        return transactions.onMain(() -> current(signIn).flatMap(user -> caller(user, user.lastWorkspaceId, client)));
    }

    /** @param method {@code password} or {@code oidc} */
    public void recordSignIn(Caller caller, String method) {
        audit.record(caller, "user.signed_in", users.nameOf(caller.userId()).orElseThrow(), Map.of("method", method));
    }

    /** Whether the workspace is closed to the user until they set up a second factor. */
    public boolean lacksSecondFactor(User user, boolean required) {
        return required && settings.passwords() && user.hasPassword() && !user.secondFactor();
    }

    public boolean registrationOpen() {
        return settings.registration() && settings.passwords();
    }

    public SignIn register(Input<Registration> input, Client client) {
        Users.Credentials credentials = checkRegistration(input, client);
        return users.createWithWorkspace(credentials, false, (userId, workspaceId) -> {
            users.record(AuditActor.of(userId, client), "user.created", credentials.username(), Map.of());
            return new SignIn(userId, UserStore.FIRST_PASSWORD_VERSION);
        });
    }

    public Users.Created registerWithKey(Input<Registration> input, Client client) {
        Users.Credentials credentials = checkRegistration(input, client);
        return transactions.onMain(() -> {
            Users.Created user = users.createWithKey(credentials, false, null, ApiKeySecrets.generate());
            users.record(AuditActor.of(user.id(), client), "user.created", user.username(), Map.of());
            return user;
        });
    }

    /** Ends every sign-in of the user but the one returned. */
    public SignIn changePassword(Caller caller, Input<PasswordChange> input) {
        input.parse("newPassword", input.unchecked().newPassword(), UserPasswords::parse);
        PasswordChange request = input.valid();
        UserRow user = passwords.confirm(caller, request.currentPassword());
        // With the version that was verified, so that an old password cannot undo a reset made meanwhile.
        if (!users.setPassword(caller.userId(), user.passwordVersion, request.newPassword())) {
            throw PasswordVerifier.wrongPassword();
        }
        users.record(AuditActor.of(caller), "user.password_changed", user.username, Map.of());
        return new SignIn(caller.userId(), user.passwordVersion + 1);
    }

    /** It takes the password, since whoever has the address can reset that. */
    public void changeEmail(Caller caller, Input<EmailChange> input) {
        String email = input.parse("email", input.unchecked().email(), AccountNames::parseEmail);
        User user = passwords.confirm(caller, input.valid().currentPassword()).toUser();
        transactions.onMain(() -> {
            users.setEmail(user, email, AuditActor.of(caller));
            return user;
        });
    }

    void requireActive(UserRow user, Client client) {
        if (!user.isActive()) {
            recordFailure(user.username, user.banned ? "banned" : "disabled", client);
            throw new ApiException(
                    ErrorType.FORBIDDEN, user.banned ? Message.of("account.banned") : Message.of("account.disabled"));
        }
    }

    private void recordFailure(String username, String reason, Client client) {
        users.record(AuditActor.of(null, client), "user.sign_in_failed", username, Map.of("reason", reason));
    }

    private Optional<UserRow> current(SignIn signIn) {
        return store.find(signIn.userId())
                .filter(user -> user.isActive() && user.passwordVersion == signIn.passwordVersion());
    }

    private Optional<Caller> caller(UserRow user, @Nullable Long workspaceId, Client client) {
        long userId = requireNonNull(user.id);
        List<Membership> all = workspaces.membershipsOf(userId);
        return all.stream()
                .filter(membership -> workspaceId != null && membership.workspaceId() == workspaceId)
                .findAny()
                .or(() -> all.stream().findFirst())
                .map(chosen -> new Caller(userId, chosen.workspaceId(), chosen.role(), user.isAdmin, null, client));
    }

    private Users.Credentials checkRegistration(Input<Registration> input, Client client) {
        if (!registrationOpen()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.registration-closed"));
        }
        Registration request = input.unchecked();
        String username = Users.validateCredentials(input, request.username(), request.password());
        limits.take(REGISTRATIONS, String.valueOf(client.address()));
        return new Users.Credentials(username, users.hash(request.password()));
    }
}
