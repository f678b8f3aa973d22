package io.linkshard.create.account.apikey;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ApiKeyMapper extends BaseMapper<ApiKeyRow> {
    /** Leaves out keys that are revoked, whose user is no member, or that ended with a password. */
    String KEYS = """
            SELECT k.id, k.workspace_id, k.user_id, u.username, k.name, k.hint, k.key_role, k.key_scope, m.member_role, u.is_admin,
              k.rate_limit, k.expires_at, k.last_used_at, k.created_at
            FROM api_key k JOIN app_user u ON u.id = k.user_id
            JOIN workspace_member m ON m.workspace_id = k.workspace_id AND m.user_id = k.user_id
            WHERE k.revoked_at IS NULL
              AND (k.key_scope IS NOT NULL OR COALESCE(k.password_version, u.password_version) = u.password_version)\s""";

    @Select(KEYS + "AND k.key_hash = #{hash} AND u.banned = FALSE AND u.disabled = FALSE")
    Optional<StoredKey> byHash(String hash);

    @Select(KEYS + "AND k.id = #{id}")
    Optional<StoredKey> byId(long id);

    /** @param userId 0 for everybody's */
    @Select(
            KEYS
                    + "AND k.workspace_id = #{workspaceId} AND #{userId} IN (0, k.user_id) AND k.id > #{after} ORDER BY k.id LIMIT #{rows}")
    List<StoredKey> list(long workspaceId, long userId, long after, int rows);

    @Select("SELECT id FROM workspace WHERE id = #{id} FOR UPDATE")
    List<Long> lockWorkspace(long id);

    @Select("SELECT changes FROM access_change")
    long accessChanges();

    @Update("UPDATE access_change SET changes = changes + 1")
    void countAccessChange();
}
