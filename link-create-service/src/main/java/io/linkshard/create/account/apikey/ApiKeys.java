package io.linkshard.create.account.apikey;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * A workspace's keys. A key is its maker's, and never has a higher role than they have. Owners manage all of them. Other
 * members manage their own, but only when signed in: a lesser key that could make keys would escape its own limits.
 */
@Component
public final class ApiKeys {
    private static final int MAX_PER_MEMBER = 100;
    private static final Duration SIGN_IN_KEY_LIFETIME = Duration.ofHours(12);

    private final ApiKeyStore store;
    private final ApiKeyAuthenticator authenticator;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final Clock clock;
    private final AuditLog audit;

    ApiKeys(
            ApiKeyStore store,
            ApiKeyAuthenticator authenticator,
            AccountSettings settings,
            Transactions transactions,
            Clock clock,
            AuditLog audit) {
        this.store = store;
        this.authenticator = authenticator;
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
        this.audit = audit;
    }

    public Page<ApiKey> list(Caller caller, Keyset from) {
        requireKeyManager(caller);
        return list(caller.workspaceId(), caller.role() == Role.OWNER ? null : caller.userId(), from);
    }

    /** Any workspace's keys, for an administrator. */
    public Page<ApiKey> listOf(Caller caller, long workspaceId, Keyset from) {
        caller.requireAdmin();
        return list(workspaceId, null, from);
    }

    /** Only this answer holds the secret. */
    public ApiKey create(Caller caller, Input<NewKey> input) {
        requireKeyManager(caller);
        NewKey request = input.unchecked();
        String name = input.parse("name", request.name(), AccountNames::parseLabel);
        Role role = requireNonNullElse(request.role(), caller.role().includes(Role.EDITOR) ? Role.EDITOR : Role.VIEWER);
        if (request.scope() != null) {
            // It writes, whatever role was asked for, and has no use for an owner's rights.
            role = Role.EDITOR;
        }
        if (!caller.role().includes(role)) {
            input.reject("role", Message.of("account.role-too-high"));
        }
        checkExpiry(caller, input);
        input.parse("rateLimit", request.rateLimit(), asked -> allowedRateLimit(caller, asked));
        input.valid();
        return issue(
                caller,
                new KeyOptions(
                        requireNonNull(name), role, request.rateLimit(), request.expiresAt(), null, request.scope()));
    }

    /** The key that a password is traded for. It expires soon, and ends when the password changes. */
    public ApiKey createForSignIn(Caller caller, SignIn signIn) {
        Instant expiresAt = clock.instant().plus(SIGN_IN_KEY_LIFETIME);
        return issue(caller, new KeyOptions("Sign-in", caller.role(), null, expiresAt, signIn.passwordVersion()));
    }

    /** Writes only the fields that are given. An administrator may change any workspace's key. */
    public ApiKey update(Caller caller, long id, Input<KeyPatch> input) {
        requireManageable(caller, id);
        KeyPatch patch = input.unchecked();
        String name = input.parse("name", patch.name(), AccountNames::parseLabel);
        input.parse("rateLimit", patch.rateLimit(), asked -> allowedRateLimit(caller, asked));
        input.valid();
        Optional<StoredKey> changed = transactions.onMain(() -> {
            if (name != null) {
                store.rename(id, name);
            }
            if (input.has("rateLimit")) {
                store.setRateLimit(id, patch.rateLimit());
            }
            Optional<StoredKey> key = store.find(id);
            key.ifPresent(found -> record(caller, "key.updated", view(found, null)));
            return key;
        });
        authenticator.accessChanged();
        return view(changed.orElseThrow(ApiKeys::noSuchKey), null);
    }

    public void revoke(Caller caller, long id) {
        requireManageable(caller, id);
        transactions.onMain(() -> {
            store.find(id).ifPresent(key -> record(caller, "key.revoked", view(key, null)));
            return store.revoke(id, clock.instant());
        });
        authenticator.accessChanged();
    }

    /** Within a transaction, and with no check of permissions. */
    public ApiKey issue(long workspaceId, long userId, KeyOptions options, String secret) {
        if (store.lockAndCountWorking(workspaceId, userId, clock.instant()) >= MAX_PER_MEMBER) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.too-many-keys", MAX_PER_MEMBER));
        }
        long id = store.insert(workspaceId, userId, options, secret, clock.instant());
        return view(
                store.find(id).orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-member"))), secret);
    }

    /** Within a transaction, for a member who is being removed. */
    public void revokeAll(long workspaceId, long userId) {
        store.revokeAll(workspaceId, userId, clock.instant());
    }

    /** False until the installation's first administrator has been made. */
    public boolean anyIssued() {
        return store.firstId().isPresent();
    }

    /** Gives the installation's first key the secret that an operator chose. */
    public void replaceFirstSecret(String secret) {
        store.firstId().ifPresent(id -> store.replaceSecret(id, secret));
    }

    private ApiKey issue(Caller caller, KeyOptions options) {
        return transactions.onMain(() -> {
            ApiKey key = issue(caller.workspaceId(), caller.userId(), options, ApiKeySecrets.generate());
            record(caller, "key.created", key);
            return key;
        });
    }

    /** In the key's workspace, which an administrator may not be in. */
    private void record(Caller caller, String action, ApiKey key) {
        audit.record(
                key.workspaceId(),
                AuditActor.of(caller),
                action,
                key.name(),
                Map.of("id", key.id(), "role", key.role().label(), "rateLimit", key.rateLimit()));
    }

    private Page<ApiKey> list(long workspaceId, @Nullable Long userId, Keyset from) {
        List<StoredKey> keys = transactions.onMain(() -> store.list(workspaceId, userId, from));
        return from.page(keys.stream().map(key -> view(key, null)).toList(), ApiKey::id);
    }

    /** A key that expires cannot make one that outlasts it. */
    private void checkExpiry(Caller caller, Input<NewKey> input) {
        Instant expiresAt = input.unchecked().expiresAt();
        if (expiresAt != null && !expiresAt.isAfter(clock.instant())) {
            input.reject("expiresAt", Message.of("input.not-in-future"));
        }
        Instant latest = Optional.ofNullable(caller.keyId())
                .flatMap(this::find)
                .map(StoredKey::expiresAt)
                .orElse(null);
        if (latest != null && (expiresAt == null || expiresAt.isAfter(latest))) {
            input.reject("expiresAt", Message.of("account.key-outlives-caller", latest));
        }
    }

    private int allowedRateLimit(Caller caller, int asked) {
        int max = settings.keyRateLimit();
        if (!caller.admin() && max > 0 && (asked == 0 || asked > max)) {
            throw new InvalidValueException(Message.of("account.rate-limit-too-high", max));
        }
        return asked;
    }

    private void requireManageable(Caller caller, long id) {
        requireKeyManager(caller);
        StoredKey key = find(id).orElseThrow(ApiKeys::noSuchKey);
        boolean ownerOrMaker = caller.role() == Role.OWNER || key.userId() == caller.userId();
        if (!caller.admin() && !(key.workspaceId() == caller.workspaceId() && ownerOrMaker)) {
            throw noSuchKey();
        }
    }

    private static void requireKeyManager(Caller caller) {
        if (caller.keyId() != null) {
            caller.require(Role.OWNER);
        }
    }

    private Optional<StoredKey> find(long id) {
        return transactions.onMain(() -> store.find(id));
    }

    private static ApiException noSuchKey() {
        return ApiException.notFound(Message.of("account.no-such-key"));
    }

    private ApiKey view(StoredKey key, @Nullable String secret) {
        return new ApiKey(
                key.id(),
                key.workspaceId(),
                key.name(),
                secret,
                key.hint(),
                key.username(),
                key.role(),
                key.keyScope(),
                settings.rateLimit(key.rateLimit()),
                key.expiresAt(),
                key.lastUsedAt(),
                key.createdAt());
    }
}
