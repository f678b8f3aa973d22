package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.web.Client;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Everything that takes a user's password. Wrong ones are limited per user and network, and ten times as loosely per
 * network and per user, so that one guesser cannot lock a user out and many cannot guess freely. An unknown name costs
 * the same time and tokens as a known one.
 */
@Component
public final class SignIns {
    private static final Rate REGISTRATIONS =
            new Rate("registration", 20, Duration.ofHours(1), "new accounts from one network");

    private final UserMapper mapper;
    private final WorkspaceMapper workspaces;
    private final Users users;
    private final PasswordEncoder passwords;
    private final RateLimits limits;
    private final AccountSettings settings;
    private final Transactions transactions;

    private record Limit(Rate rate, String subject) {}

    SignIns(
            UserMapper mapper,
            WorkspaceMapper workspaces,
            Users users,
            PasswordEncoder passwords,
            RateLimits limits,
            AccountSettings settings,
            Transactions transactions) {
        this.mapper = mapper;
        this.workspaces = workspaces;
        this.users = users;
        this.passwords = passwords;
        this.limits = limits;
        this.settings = settings;
        this.transactions = transactions;
    }

    /** @throws ApiException as "unauthenticated", "rate limited" or, for a banned user, "forbidden" */
    public SignIn signIn(String username, String password, Client client) {
        String folded = Names.fold(Fields.abbreviate(username, 200));
        UserMapper.Login login =
                transactions.onMain(() -> mapper.loginByName(folded)).orElse(null);
        if (!verify(folded, login, password, client) || login == null) {
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.wrong-credentials"));
        }
        if (login.banned()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.banned"));
        }
        return new SignIn(login.id(), login.passwordVersion());
    }

    /**
     * The signed-in user in the workspace or, if they are no member of it, in the one they joined first. Empty if they have been
     * banned or their password has changed.
     */
    public Optional<Caller> caller(SignIn signIn, @Nullable Long workspaceId, Client client) {
        return transactions.onMain(() -> mapper.loginById(signIn.userId())
                .filter(login -> !login.banned() && login.passwordVersion() == signIn.passwordVersion())
                .flatMap(login -> workspaces.memberships(login.id()).stream()
                        .min(Comparator.comparing(
                                (Membership in) -> workspaceId == null || in.workspaceId() != workspaceId))
                        .map(in ->
                                new Caller(login.id(), in.workspaceId(), in.role(), login.isAdmin(), null, client))));
    }

    public boolean registrationOpen() {
        return settings.registration();
    }

    /** Fields: {@code username}, {@code password}. */
    public SignIn register(ObjectNode body, Client client) {
        return users.create(admit(body, client), false, (userId, workspaceId) -> new SignIn(userId, 1));
    }

    /** Fields: {@code currentPassword}, {@code newPassword}. Ends every sign-in of the user but the one returned. */
    public SignIn changePassword(Caller caller, ObjectNode body) {
        Fields in = new Fields(body).require("currentPassword").require("newPassword");
        String current = in.text("currentPassword", 1000);
        String next = in.text("newPassword", Names::password);
        in.finish();
        UserMapper.Login login =
                transactions.onMain(() -> mapper.loginById(caller.userId())).orElseThrow();
        if (!verify(login.foldedName(), login, requireNonNull(current), caller.client())
                || !users.replacePassword(login, requireNonNull(next))) {
            throw ApiException.invalid("currentPassword", Message.of("account.wrong-password"));
        }
        return new SignIn(login.id(), login.passwordVersion() + 1);
    }

    Users.Created registerWithKey(ObjectNode body, Client client) {
        return users.createWithKey(admit(body, client), false, null, Secrets.newKey());
    }

    private Users.Credentials admit(ObjectNode body, Client client) {
        if (!settings.registration()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.registration-closed"));
        }
        return users.credentials(new Fields(body), () -> limits.take(REGISTRATIONS, String.valueOf(client.address())));
    }

    private boolean verify(String folded, UserMapper.@Nullable Login login, String password, Client client) {
        // With the password's version in it, so that a new password starts with full buckets.
        String user = Secrets.hash(folded + ":" + (login == null ? 1 : login.passwordVersion()))
                .substring(0, 32);
        String network = String.valueOf(client.address());
        List<Limit> all = List.of(
                limit("sign-in", 1, "", user + ":" + network),
                limit("sign-in-network", 10, " from one network", network),
                limit("sign-in-user", 10, " for one user", user));
        all.forEach(limit -> limits.take(limit.rate(), limit.subject()));
        if (login == null || password.getBytes(UTF_8).length > Names.MAX_PASSWORD_BYTES) {
            users.hash("as slow as a real check");
            return false;
        }
        boolean right = passwords.matches(password, login.passwordHash());
        if (right) {
            all.forEach(limit -> limits.giveBack(limit.rate(), limit.subject()));
        }
        return right;
    }

    private Limit limit(String kind, int times, String scope, String subject) {
        return new Limit(
                new Rate(kind, times * settings.signInAttempts(), settings.signInWindow(), "wrong passwords" + scope),
                subject);
    }
}
