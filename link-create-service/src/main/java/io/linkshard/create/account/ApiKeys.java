package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * A workspace's keys. A key is its maker's, and never has a higher role than they have. Owners manage all of them. Other
 * members manage their own, but only when signed in: a lesser key that could make keys would escape its own limits.
 */
@Component
public final class ApiKeys {
    private static final int MAX_LIVE = 100;

    private final KeyMapper mapper;
    private final WorkspaceMapper workspaces;
    private final KeyCheck check;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final Clock clock;

    ApiKeys(
            KeyMapper mapper,
            WorkspaceMapper workspaces,
            KeyCheck check,
            AccountSettings settings,
            Transactions transactions,
            Clock clock) {
        this.mapper = mapper;
        this.workspaces = workspaces;
        this.check = check;
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
    }

    public Page<ApiKey> list(Caller caller, Keyset from) {
        return list(mayManage(caller).workspaceId(), caller.role() == Role.OWNER ? 0 : caller.userId(), from);
    }

    /** Any workspace's keys, for an administrator. */
    public Page<ApiKey> listOf(Caller caller, long workspaceId, Keyset from) {
        caller.requireAdmin();
        if (transactions.onMain(() -> workspaces.byId(workspaceId)).isEmpty()) {
            throw ApiException.notFound(Message.of("account.no-such-workspace"));
        }
        return list(workspaceId, 0, from);
    }

    /** Fields: {@code name}, {@code role}, {@code expiresAt}, {@code rateLimit}. Only this answer holds the secret. */
    public ApiKey create(Caller caller, ObjectNode body) {
        Long makerId = mayManage(caller).keyId();
        Instant latest = makerId == null
                ? null
                : find(makerId).map(KeyMapper.Row::expiresAt).orElse(null);
        Fields in = new Fields(body).require("name");
        String name = in.text("name", Names::label);
        Role role = requireNonNullElse(
                in.choice("role", Role.class), caller.role().includes(Role.EDITOR) ? Role.EDITOR : Role.VIEWER);
        Integer rateLimit = rateLimit(caller, in);
        Instant expiresAt = in.instant("expiresAt");
        if (!caller.role().includes(role)) {
            in.reject("role", Message.of("account.role-too-high"));
        }
        if (expiresAt != null && !expiresAt.isAfter(clock.instant())) {
            in.reject("expiresAt", Message.of("input.not-in-future"));
        }
        if (latest != null && (expiresAt == null || expiresAt.isAfter(latest))) {
            in.reject("expiresAt", Message.of("account.key-outlives-caller", latest));
        }
        in.finish();
        var terms = new KeyMapper.Terms(requireNonNull(name), role, rateLimit, expiresAt, null);
        return transactions.onMain(() -> issue(caller.workspaceId(), caller.userId(), terms, Secrets.newKey()));
    }

    /** Fields: {@code name}, {@code rateLimit}. An administrator may change any workspace's key. */
    public ApiKey update(Caller caller, long id, ObjectNode body) {
        require(caller, id);
        Fields in = new Fields(body);
        String name = in.has("name") ? in.require("name").text("name", Names::label) : null;
        Integer rateLimit = rateLimit(caller, in);
        in.finish();
        Optional<KeyMapper.Row> changed = transactions.onMain(() -> {
            if (name != null) {
                mapper.rename(id, name);
            }
            if (in.has("rateLimit")) {
                mapper.setRateLimit(id, rateLimit);
            }
            return mapper.byId(id);
        });
        check.changed();
        return view(changed.orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-key"))), null);
    }

    public void revoke(Caller caller, long id) {
        KeyMapper.Row key = require(caller, id);
        transactions.onMain(() -> mapper.revoke(key.id(), clock.instant()));
        check.changed();
    }

    /** Within a transaction. */
    ApiKey issue(long workspaceId, long userId, KeyMapper.Terms terms, String secret) {
        workspaces.lock(workspaceId);
        if (mapper.live(workspaceId, userId, clock.instant()) >= MAX_LIVE) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.too-many-keys", MAX_LIVE));
        }
        NewId id = new NewId();
        mapper.insert(id, workspaceId, userId, terms, Secrets.hash(secret), Secrets.hint(secret), clock.instant());
        return view(
                mapper.byId(id.value).orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-member"))),
                secret);
    }

    private Page<ApiKey> list(long workspaceId, long userId, Keyset from) {
        List<KeyMapper.Row> rows =
                transactions.onMain(() -> mapper.list(workspaceId, userId, from.afterId(), from.rows()));
        return from.page(rows.stream().map(row -> view(row, null)).toList(), ApiKey::id);
    }

    private @Nullable Integer rateLimit(Caller caller, Fields in) {
        Integer asked = in.integer("rateLimit", 0, AccountSettings.MAX_RATE);
        int most = settings.keyRateLimit();
        if (asked != null && !caller.admin() && most > 0 && (asked == 0 || asked > most)) {
            return in.reject("rateLimit", Message.of("account.rate-limit-too-high", most));
        }
        return asked;
    }

    private KeyMapper.Row require(Caller caller, long id) {
        mayManage(caller);
        return find(id).filter(key -> caller.admin()
                        || (key.workspaceId() == caller.workspaceId()
                                && (caller.role() == Role.OWNER || key.userId() == caller.userId())))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-key")));
    }

    private Optional<KeyMapper.Row> find(long id) {
        return transactions.onMain(() -> mapper.byId(id));
    }

    private static Caller mayManage(Caller caller) {
        return caller.keyId() == null ? caller : caller.require(Role.OWNER);
    }

    private ApiKey view(KeyMapper.Row key, @Nullable String secret) {
        return new ApiKey(
                key.id(),
                key.workspaceId(),
                key.name(),
                secret,
                key.hint(),
                key.username(),
                key.role(),
                settings.rateLimit(key.rateLimit()),
                key.expiresAt(),
                key.lastUsedAt(),
                key.createdAt());
    }
}
