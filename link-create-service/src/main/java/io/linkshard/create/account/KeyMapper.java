package io.linkshard.create.account;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface KeyMapper {
    /** A key without a membership is no key. */
    String KEYS = """
            SELECT k.id, k.workspace_id, k.user_id, u.username, k.name, k.hint, k.key_role, m.member_role, u.is_admin,
              k.rate_limit, k.expires_at, k.last_used_at, k.created_at
            FROM api_key k JOIN app_user u ON u.id = k.user_id
              JOIN workspace_member m ON m.workspace_id = k.workspace_id AND m.user_id = k.user_id
            WHERE k.revoked_at IS NULL AND COALESCE(k.password_version, u.password_version) = u.password_version\s""";

    record Row(
            long id,
            long workspaceId,
            long userId,
            String username,
            String name,
            String hint,
            Role keyRole,
            Role memberRole,
            boolean isAdmin,
            @Nullable Integer rateLimit,
            @Nullable Instant expiresAt,
            @Nullable Instant lastUsedAt,
            Instant createdAt) {
        Role role() {
            return memberRole.includes(keyRole) ? keyRole : memberRole;
        }
    }

    /** What can be chosen for a new key. One with a {@code passwordVersion} ends when the password changes. */
    record Terms(
            String name,
            Role role,
            @Nullable Integer rateLimit,
            @Nullable Instant expiresAt,
            @Nullable Long passwordVersion) {}

    @Select(KEYS + "AND k.key_hash = #{hash} AND u.banned = FALSE")
    Optional<Row> byHash(String hash);

    @Select(KEYS + "AND k.id = #{id}")
    Optional<Row> byId(long id);

    /** @param userId 0 for everybody's */
    @Select(
            KEYS
                    + "AND k.workspace_id = #{workspaceId} AND #{userId} IN (0, k.user_id) AND k.id > #{after} ORDER BY k.id LIMIT #{rows}")
    List<Row> list(long workspaceId, long userId, long after, int rows);

    @Select("""
            SELECT COUNT(*) FROM api_key WHERE workspace_id = #{workspaceId} AND user_id = #{userId}
              AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > #{now})""")
    int live(long workspaceId, long userId, Instant now);

    @Insert("""
            INSERT INTO api_key (workspace_id, user_id, name, key_hash, hint, key_role, rate_limit, expires_at,
              password_version, created_at)
            VALUES (#{workspaceId}, #{userId}, #{terms.name}, #{hash}, #{hint}, #{terms.role}, #{terms.rateLimit},
              #{terms.expiresAt}, #{terms.passwordVersion}, #{now})""")
    @Options(useGeneratedKeys = true, keyProperty = "id.value")
    void insert(NewId id, long workspaceId, long userId, Terms terms, String hash, String hint, Instant now);

    @Update("UPDATE api_key SET name = #{name} WHERE id = #{id}")
    void rename(long id, String name);

    @Update("UPDATE api_key SET rate_limit = #{rateLimit} WHERE id = #{id}")
    void setRateLimit(long id, @Nullable Integer rateLimit);

    @Update("UPDATE api_key SET last_used_at = #{now} WHERE id = #{id}")
    void touch(long id, Instant now);

    @Update("UPDATE api_key SET revoked_at = #{now} WHERE id = #{id}")
    int revoke(long id, Instant now);

    @Update(
            "UPDATE api_key SET revoked_at = #{now} WHERE workspace_id = #{workspaceId} AND user_id = #{userId} AND revoked_at IS NULL")
    void revokeAll(long workspaceId, long userId, Instant now);

    @Select("SELECT changes FROM access_change")
    long changes();

    @Update("UPDATE access_change SET changes = changes + 1")
    void noteChange();

    @Select("SELECT MIN(id) FROM api_key")
    Optional<Long> firstId();

    @Update(
            "UPDATE api_key SET key_hash = #{hash}, hint = #{hint}, revoked_at = NULL WHERE id = #{id} AND key_hash <> #{hash}")
    void replace(long id, String hash, String hint);
}
