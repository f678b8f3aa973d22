package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.ApiKeySecrets;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.KeyOptions;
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

    /** A new user, their own workspace, and an owner's key for it, which is shown only here. */
    public record Created(long id, String username, long workspaceId, String apiKey) {
        @Override
        public String toString() {
            return "Created " + id;
        }
    }

    record Credentials(String username, String passwordHash) {}

    Users(
            UserStore store,
            Workspaces workspaces,
            ApiKeys keys,
            ApiKeyAuthenticator authenticator,
            PasswordEncoder passwords,
            Transactions transactions,
            Servers servers,
            Clock clock) {
        this.store = store;
        this.workspaces = workspaces;
        this.keys = keys;
        this.authenticator = authenticator;
        this.passwords = passwords;
        this.transactions = transactions;
        this.clock = clock;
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
        return createWithKey(credentials, requireNonNullElse(request.admin(), false), null, ApiKeySecrets.generate());
    }

    /** Writes only the fields that are given. Either all is saved or nothing. */
    public User update(Caller caller, String username, Input<UserPatch> input) {
        long id = get(caller, username).id();
        String password = input.parse("password", input.unchecked().password(), UserPasswords::parse);
        Boolean admin = input.valid().admin();
        String hash = password == null ? null : hash(password);
        transactions.onMain(() -> {
            if (admin != null) {
                setAdmin(id, admin);
            }
            if (hash != null) {
                store.setPassword(id, null, hash);
            }
            return id;
        });
        authenticator.accessChanged();
        return require(username);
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
        String username = credentials.username();
        return transactions.onMain(() -> {
            long id = store.insert(username, credentials.passwordHash(), admin, clock.instant())
                    .orElseThrow(() -> new ApiException(
                            ErrorType.CONFLICT,
                            Message.of("account.username-taken", username),
                            List.of(new Problem.FieldError("username", Message.of("input.taken")))));
            return then.apply(id, workspaces.createOwnedBy(id, username));
        });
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
