package io.linkshard.create.account.apikey;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keys in MySQL. It takes secrets and stores only their hashes. Callers supply the transaction. */
@Component
final class ApiKeyStore {
    private final ApiKeyMapper mapper;

    ApiKeyStore(ApiKeyMapper mapper) {
        this.mapper = mapper;
    }

    /** Leaves out the keys of a banned or disabled user. */
    Optional<StoredKey> findByHash(String hash) {
        return mapper.byHash(hash);
    }

    Optional<StoredKey> find(long id) {
        return mapper.byId(id);
    }

    /** @param userId null for everybody's */
    List<StoredKey> list(long workspaceId, @Nullable Long userId, Keyset from) {
        return mapper.list(workspaceId, requireNonNullElse(userId, 0L), from.afterId(), from.rows());
    }

    /** Counts under the workspace's lock, so that the count holds until the transaction ends. */
    long lockAndCountWorking(long workspaceId, long userId, Instant now) {
        mapper.lockWorkspace(workspaceId);
        return mapper.selectCount(new QueryWrapper<ApiKeyRow>()
                .eq("workspace_id", workspaceId)
                .eq("user_id", userId)
                .isNull("revoked_at")
                .and(expiry -> expiry.isNull("expires_at").or().gt("expires_at", now)));
    }

    /** Returns the new key's id. */
    long insert(long workspaceId, long userId, KeyOptions options, String secret, Instant now) {
        ApiKeyRow row = new ApiKeyRow();
        row.workspaceId = workspaceId;
        row.userId = userId;
        row.name = options.name();
        row.keyHash = ApiKeySecrets.hash(secret);
        row.hint = ApiKeySecrets.hint(secret);
        row.keyRole = options.role();
        row.rateLimit = options.rateLimit();
        row.expiresAt = options.expiresAt();
        row.keyScope = options.scope();
        // An older instance knows no scope, and would let the key do all that its role allows. No password has version
        // 0, so it takes the key for one that has ended.
        row.passwordVersion = options.scope() != null ? Long.valueOf(0) : options.passwordVersion();
        row.createdAt = now;
        mapper.insert(row);
        return requireNonNull(row.id);
    }

    void rename(long id, String name) {
        mapper.update(key(id).set("name", name));
    }

    void setRateLimit(long id, @Nullable Integer rateLimit) {
        mapper.update(key(id).set("rate_limit", rateLimit));
    }

    void setLastUsed(long id, Instant time) {
        mapper.update(key(id).set("last_used_at", time));
    }

    boolean revoke(long id, Instant now) {
        return mapper.update(key(id).set("revoked_at", now)) > 0;
    }

    void revokeAll(long workspaceId, long userId, Instant now) {
        mapper.update(new UpdateWrapper<ApiKeyRow>()
                .eq("workspace_id", workspaceId)
                .eq("user_id", userId)
                .isNull("revoked_at")
                .set("revoked_at", now));
    }

    /** The installation's oldest key, even if it is revoked. */
    Optional<Long> firstId() {
        return mapper
                .selectList(new QueryWrapper<ApiKeyRow>()
                        .select("id")
                        .orderByAsc("id")
                        .last("LIMIT 1"))
                .stream()
                .findAny()
                .map(row -> row.id);
    }

    /** A new secret brings a revoked key back. The same secret does not. */
    void replaceSecret(long id, String secret) {
        String hash = ApiKeySecrets.hash(secret);
        mapper.update(key(id).ne("key_hash", hash)
                .set("key_hash", hash)
                .set("hint", ApiKeySecrets.hint(secret))
                .set("revoked_at", null));
    }

    /** How many changes there have been that could take a right from a key. */
    long accessChanges() {
        return mapper.accessChanges();
    }

    void countAccessChange() {
        mapper.countAccessChange();
    }

    private static UpdateWrapper<ApiKeyRow> key(long id) {
        return new UpdateWrapper<ApiKeyRow>().eq("id", id);
    }
}
