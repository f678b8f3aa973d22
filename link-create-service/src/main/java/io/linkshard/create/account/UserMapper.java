package io.linkshard.create.account;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface UserMapper {
    String USERS = "SELECT id, username, is_admin AS `admin`, banned, ban_reason, created_at FROM app_user ";
    String LOGINS = "SELECT id, folded_name, password_hash, password_version, is_admin, banned FROM app_user ";

    record Login(
            long id, String foldedName, String passwordHash, long passwordVersion, boolean isAdmin, boolean banned) {}

    @Select(USERS + "WHERE id = #{id}")
    Optional<User> byId(long id);

    @Select(USERS + "WHERE folded_name = #{folded}")
    Optional<User> byName(String folded);

    @Select(
            USERS
                    + "WHERE id > #{after} AND folded_name LIKE #{pattern} AND banned >= #{onlyBanned} ORDER BY id LIMIT #{rows}")
    List<User> list(String pattern, boolean onlyBanned, long after, int rows);

    @Select(LOGINS + "WHERE id = #{id}")
    Optional<Login> loginById(long id);

    @Select(LOGINS + "WHERE folded_name = #{folded}")
    Optional<Login> loginByName(String folded);

    @Select("SELECT id FROM app_user WHERE is_admin = TRUE ORDER BY id FOR UPDATE")
    List<Long> lockAdministrators();

    @Insert("""
            INSERT INTO app_user (username, folded_name, password_hash, is_admin, created_at)
            VALUES (#{username}, #{folded}, #{hash}, #{admin}, #{now})""")
    @Options(useGeneratedKeys = true, keyProperty = "id.value")
    void insert(NewId id, String username, String folded, String hash, boolean admin, Instant now);

    @Update("UPDATE app_user SET password_hash = #{hash}, password_version = password_version + 1 WHERE id = #{id}")
    int setPassword(long id, String hash);

    @Update(
            "UPDATE app_user SET password_hash = #{hash}, password_version = password_version + 1 WHERE id = #{id} AND password_version = #{version}")
    int replacePassword(long id, long version, String hash);

    @Update("UPDATE app_user SET is_admin = #{admin} WHERE id = #{id} AND banned = FALSE")
    int setAdmin(long id, boolean admin);
}
