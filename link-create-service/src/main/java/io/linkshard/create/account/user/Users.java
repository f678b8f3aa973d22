package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.ApiKeySecrets;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.KeyOptions;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** The installation's users, as administrators manage them. */
@Component
public final class Users {
    private final UserStore store;
    private final Workspaces workspaces;
    private final ApiKeys keys;
    private final ApiKeyAuthenticator authenticator;
    private final PasswordEncoder passwords;
    private final Transactions transactions;
    private final Clock clock;
    private final StaleIfDownCache<Long, String> usernames;
    private final Members members;
    private final PasswordResetStore resets;
    private final AuditLog audit;

    /** A new user, their own workspace, and an owner's key for it, which is shown only here. */
    public record Created(long id, String username, long workspaceId, String apiKey) {
        @Override
        public String toString() {
            return "Created " + id;
        }
    }

    public record Credentials(String username, String passwordHash) {
        @Override
        public String toString() {
            return "Credentials " + username;
        }
    }

    Users(
            UserStore store,
            Workspaces workspaces,
            ApiKeys keys,
            ApiKeyAuthenticator authenticator,
            PasswordEncoder passwords,
            Transactions transactions,
            Servers servers,
            Clock clock,
            Members members,
            PasswordResetStore resets,
            AuditLog audit) {
        this.store = store;
        this.workspaces = workspaces;
        this.keys = keys;
        this.authenticator = authenticator;
        this.passwords = passwords;
        this.transactions = transactions;
        this.clock = clock;
        this.members = members;
        this.resets = resets;
        this.audit = audit;
        usernames = new StaleIfDownCache<>(
                servers, Duration.ofHours(1), id -> store.find(id).map(row -> row.username));
    }

    public User current(Caller caller) {
        return transactions
                .onMain(() -> store.find(caller.userId()))
                .orElseThrow()
                .toUser();
    }

    /** For showing who made a link or a change. Cached, since usernames never change. */
    public Optional<String> nameOf(long userId) {
        return usernames.get(userId);
    }

    /** Oldest first; with {@code q}, those whose name begins with it. */
    public Page<User> list(Caller caller, @Nullable String q, boolean onlyBanned, Keyset from) {
        caller.requireAdmin();
        return from.page(transactions.onMain(() -> store.list(q, onlyBanned, from)), User::id);
    }

    public User get(Caller caller, String username) {
        caller.requireAdmin();
        return require(username);
    }

    public Created create(Caller caller, Input<NewUser> input) {
        caller.requireAdmin();
        NewUser request = input.unchecked();
        String username = validateCredentials(input, request.username(), request.password());
        Credentials credentials = new Credentials(username, hash(request.password()));
        boolean admin = requireNonNullElse(request.admin(), false);
        return transactions.onMain(() -> {
            record(AuditActor.of(caller), "user.created", username, Map.of("admin", admin));
            return createWithKey(credentials, admin, null, ApiKeySecrets.generate());
        });
    }

    /** Writes only the fields that are given. Either all is saved or nothing. */
    public User update(Caller caller, String username, Input<UserPatch> input) {
        User user = get(caller, username);
        long id = user.id();
        AuditActor actor = AuditActor.of(caller);
        String email = input.parse("email", input.unchecked().email(), AccountNames::parseEmail);
        String password = input.parse("password", input.unchecked().password(), UserPasswords::parse);
        Boolean admin = input.valid().admin();
        Boolean disabled = input.valid().disabled();
        String hash = password == null ? null : hash(password);
        transactions.onMain(() -> {
            if (admin != null) {
                setAdmin(id, admin);
                record(actor, "user.updated", user.username(), Map.of("admin", admin));
            }
            if (disabled != null) {
                setDisabled(user, disabled, actor);
            }
            if (input.has("email")) {
                setEmail(user, email, actor);
            }
            if (hash != null) {
                store.setPassword(id, null, hash);
                record(actor, "user.password_set", user.username(), Map.of());
            }
            return id;
        });
        authenticator.accessChanged();
        return require(username);
    }

    /**
     * Checks a request for a new account and hashes its password, which is too slow for a transaction.
     *
     * @throws ApiException with all the request's errors
     */
    public Credentials credentials(Input<?> input, @Nullable String username, @Nullable String password) {
        return new Credentials(validateCredentials(input, username, password), hash(requireNonNull(password)));
    }

    /** Within a transaction, which must also give the user a workspace. */
    public SignIn createWithoutWorkspace(Credentials credentials, @Nullable String email) {
        long id = insert(credentials, false);
        store.setEmail(id, email);
        return new SignIn(id, UserStore.FIRST_PASSWORD_VERSION);
    }

    /** Has the user's next console sign-in start in this workspace. */
    public void rememberWorkspace(long userId, long workspaceId) {
        transactions.onMain(() -> store.setLastWorkspace(userId, workspaceId));
    }

    /** Within a transaction, and followed by {@link #banChanged}. False for an administrator, who cannot be banned. */
    public boolean setBan(long userId, boolean banned, @Nullable String reason) {
        return store.setBan(userId, banned, reason);
    }

    /** To be called after a ban was set or lifted, so that it holds for the user's keys on this instance at once. */
    public void banChanged() {
        authenticator.accessChanged();
    }

    /** As {@link UserStore#setPassword}. */
    boolean setPassword(long userId, @Nullable Long expectedVersion, String password) {
        String hash = hash(password);
        boolean changed = transactions.onMain(() -> store.setPassword(userId, expectedVersion, hash));
        authenticator.accessChanged();
        return changed;
    }

    User require(String username) {
        return transactions
                .onMain(() -> store.find(username))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-user")))
                .toUser();
    }

    /** Throws the request's errors, or returns the username as it is stored. */
    static String validateCredentials(Input<?> input, @Nullable String username, @Nullable String password) {
        String parsed = input.parse("username", username, AccountNames::parseUsername);
        input.parse("password", password, UserPasswords::parse);
        input.valid();
        return requireNonNull(parsed);
    }

    String hash(String password) {
        return requireNonNull(passwords.encode(password));
    }

    Created createWithKey(Credentials credentials, boolean admin, @Nullable Integer rateLimit, String secret) {
        return createWithWorkspace(credentials, admin, (userId, workspaceId) -> {
            keys.issue(workspaceId, userId, new KeyOptions("First key", Role.OWNER, rateLimit, null, null), secret);
            return new Created(userId, credentials.username(), workspaceId, secret);
        });
    }

    /** @param then gets the ids of the user and their workspace, within the transaction */
    <T> T createWithWorkspace(Credentials credentials, boolean admin, BiFunction<Long, Long, T> then) {
        return transactions.onMain(() -> {
            long id = insert(credentials, admin);
            return then.apply(id, workspaces.createOwnedBy(id, credentials.username()));
        });
    }

    /** A user belongs to no one workspace, so only administrators read these entries. */
    void record(AuditActor actor, String action, String username, Map<String, ?> details) {
        audit.record(AuditLog.INSTALLATION, actor, action, username, details);
    }

    /** Within a transaction. Links that went to the old address stop working. */
    void setEmail(User user, @Nullable String email, AuditActor actor) {
        if (!Objects.equals(user.email(), email)) {
            store.setEmail(user.id(), email);
            resets.deleteOf(user.id());
            record(actor, "user.email_changed", user.username(), Map.of());
        }
    }

    private long insert(Credentials credentials, boolean admin) {
        String username = credentials.username();
        return store.insert(username, credentials.passwordHash(), admin, clock.instant())
                .orElseThrow(() -> new ApiException(
                        ErrorType.CONFLICT,
                        Message.of("account.username-taken", username),
                        List.of(new Problem.FieldError("username", Message.of("input.taken")))));
    }

    private void setDisabled(User user, boolean disabled, AuditActor actor) {
        if (disabled && store.lockAdministrators().equals(List.of(user.id()))) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-admin"));
        }
        if (store.setDisabled(user.id(), disabled)) {
            if (disabled) {
                members.requireSuccessors(user.id());
            }
            record(actor, disabled ? "user.disabled" : "user.enabled", user.username(), Map.of());
        }
    }

    private void setAdmin(long id, boolean admin) {
        if (!admin && store.lockAdministrators().equals(List.of(id))) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-admin"));
        }
        if (!store.setAdmin(id, admin) && admin) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.banned-admin"));
        }
    }
}
