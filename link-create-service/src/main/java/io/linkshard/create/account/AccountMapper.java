package io.linkshard.create.account;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface AccountMapper {
    @Select("""
            SELECT k.id, k.workspace_id, k.user_id, k.key_role, u.is_admin
            FROM api_key k JOIN app_user u ON u.id = k.user_id WHERE k.key_hash = #{hash} AND NOT u.banned""")
    ApiKeys.@Nullable Key keyByHash(String hash);

    @Select("SELECT COUNT(*) FROM app_user WHERE id = 1")
    int firstUsers();

    @Insert(
            "INSERT INTO app_user (id, username, password_hash, is_admin, created_at) VALUES (1, 'admin', #{hash}, TRUE, #{now})")
    void insertFirstUser(String hash, long now);

    @Insert("INSERT INTO workspace (id, name, created_at) VALUES (1, 'admin', #{now})")
    void insertFirstWorkspace(long now);

    @Insert("INSERT INTO workspace_member (workspace_id, user_id, member_role) VALUES (1, 1, 'OWNER')")
    void insertFirstMember();

    @Insert("""
            INSERT INTO api_key (id, workspace_id, user_id, name, key_hash, key_role, created_at)
            VALUES (1, 1, 1, 'First key', #{hash}, 'OWNER', #{now})""")
    void insertFirstKey(String hash, long now);

    @Update("UPDATE api_key SET key_hash = #{hash} WHERE id = 1")
    int replaceFirstKey(String hash);
}
