package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The installation's users, as administrators manage them. */
@Component
public final class Users {
    private final UserMapper mapper;
    private final Workspaces workspaces;
    private final ApiKeys keys;
    private final KeyCheck check;
    private final PasswordEncoder passwords;
    private final Transactions transactions;
    private final Clock clock;
    private final StaleIfDownCache<Long, User> byId;

    /** A new user, their own workspace, and an owner's key for it, which is shown only here. */
    public record Created(long id, String username, long workspaceId, String apiKey) {
        @Override
        public String toString() {
            return "Created " + id;
        }
    }

    record Credentials(String username, String passwordHash) {}

    Users(
            UserMapper mapper,
            Workspaces workspaces,
            ApiKeys keys,
            KeyCheck check,
            PasswordEncoder passwords,
            Transactions transactions,
            Servers servers,
            Clock clock) {
        this.mapper = mapper;
        this.workspaces = workspaces;
        this.keys = keys;
        this.check = check;
        this.passwords = passwords;
        this.transactions = transactions;
        this.clock = clock;
        byId = new StaleIfDownCache<>(servers, Duration.ofHours(1), mapper::byId);
    }

    public User current(Caller caller) {
        return transactions.onMain(() -> mapper.byId(caller.userId())).orElseThrow();
    }

    /** For showing who made a link or a change. Cached, since usernames never change. */
    public Optional<String> nameOf(long userId) {
        return byId.get(userId).map(User::username);
    }

    /** Oldest first; with {@code q}, those whose name begins with it. */
    public Page<User> list(Caller caller, @Nullable String q, boolean onlyBanned, Keyset from) {
        caller.requireAdmin();
        return from.page(
                transactions.onMain(() -> mapper.list(Names.startingWith(q), onlyBanned, from.afterId(), from.rows())),
                User::id);
    }

    public User get(Caller caller, String username) {
        caller.requireAdmin();
        return require(username);
    }

    /** Fields: {@code username}, {@code password}, {@code admin}. */
    public Created create(Caller caller, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body);
        boolean admin = in.bool("admin", false);
        return createWithKey(credentials(in, () -> {}), admin, null, Secrets.newKey());
    }

    /** Fields: {@code password}, {@code admin}. */
    public User update(Caller caller, String username, ObjectNode body) {
        User user = get(caller, username);
        Fields in = new Fields(body);
        String password = in.text("password", Names::password);
        Boolean admin = in.bool("admin");
        in.finish();
        String hash = password == null ? null : hash(password);
        transactions.onMain(() -> {
            if (admin != null) {
                setAdmin(user, admin);
            }
            return hash == null ? 0 : mapper.setPassword(user.id(), hash);
        });
        check.changed();
        return require(username);
    }

    /** To be called after a ban was set or lifted, so that it holds for the user's keys on this instance at once. */
    public void banChanged() {
        check.changed();
    }

    void setPassword(long userId, String password) {
        String hash = hash(password);
        transactions.onMain(() -> mapper.setPassword(userId, hash));
        check.changed();
    }

    /** False if the password has changed since it was checked, so that an old one cannot undo a reset. */
    boolean replacePassword(UserMapper.Login checked, String password) {
        String hash = hash(password);
        int rows = transactions.onMain(() -> mapper.replacePassword(checked.id(), checked.passwordVersion(), hash));
        check.changed();
        return rows > 0;
    }

    User require(String username) {
        return transactions
                .onMain(() -> mapper.byName(Names.fold(username)))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-user")));
    }

    /** @param beforeHashing runs once the fields are known to be good, and may refuse the slow part */
    Credentials credentials(Fields in, Runnable beforeHashing) {
        String username = in.require("username").text("username", Names::username);
        String password = in.require("password").text("password", Names::password);
        in.finish();
        beforeHashing.run();
        return new Credentials(requireNonNull(username), hash(requireNonNull(password)));
    }

    String hash(String password) {
        return requireNonNull(passwords.encode(password));
    }

    Created createWithKey(Credentials credentials, boolean admin, @Nullable Integer rateLimit, String secret) {
        return create(credentials, admin, (userId, workspaceId) -> {
            keys.issue(
                    workspaceId, userId, new KeyMapper.Terms("First key", Role.OWNER, rateLimit, null, null), secret);
            return new Created(userId, credentials.username(), workspaceId, secret);
        });
    }

    /** @param then gets the ids of the user and their workspace, within the transaction */
    <T> T create(Credentials credentials, boolean admin, BiFunction<Long, Long, T> then) {
        String username = credentials.username();
        try {
            return transactions.onMain(() -> {
                NewId id = new NewId();
                mapper.insert(id, username, Names.fold(username), credentials.passwordHash(), admin, clock.instant());
                return then.apply(id.value, workspaces.found(username, id.value));
            });
        } catch (DuplicateKeyException e) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("account.username-taken", username),
                    List.of(new Problem.FieldError("username", Message.of("input.taken"))));
        }
    }

    private void setAdmin(User user, boolean admin) {
        if (!admin && mapper.lockAdministrators().equals(List.of(user.id()))) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-admin"));
        }
        if (mapper.setAdmin(user.id(), admin) == 0 && admin) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.banned-admin"));
        }
    }
}
