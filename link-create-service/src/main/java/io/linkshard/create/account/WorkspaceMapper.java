package io.linkshard.create.account;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface WorkspaceMapper {
    String MEMBERS = """
            SELECT u.id AS user_id, u.username, m.member_role AS `role`
            FROM workspace_member m JOIN app_user u ON u.id = m.user_id WHERE m.workspace_id = #{workspaceId}\s""";

    record Row(long id, String name, @Nullable Long linkQuota, Instant createdAt) {}

    @Select("SELECT id, name, link_quota, created_at FROM workspace WHERE id = #{id}")
    Optional<Row> byId(long id);

    @Select(
            "SELECT id, name, link_quota, created_at FROM workspace WHERE id > #{after} AND name LIKE #{pattern} ORDER BY id LIMIT #{rows}")
    List<Row> list(String pattern, long after, int rows);

    /** Changes to a workspace's members and keys take turns behind this lock. */
    @Select("SELECT id FROM workspace WHERE id = #{id} FOR UPDATE")
    List<Long> lock(long id);

    @Insert("INSERT INTO workspace (name, created_at) VALUES (#{name}, #{now})")
    @Options(useGeneratedKeys = true, keyProperty = "id.value")
    void insert(NewId id, String name, Instant now);

    @Update("UPDATE workspace SET name = #{name} WHERE id = #{id}")
    int rename(long id, String name);

    @Update("UPDATE workspace SET link_quota = #{quota} WHERE id = #{id}")
    int setQuota(long id, @Nullable Long quota);

    @Select("""
            SELECT w.id AS workspace_id, w.name, m.member_role AS `role`
            FROM workspace_member m JOIN workspace w ON w.id = m.workspace_id WHERE m.user_id = #{userId} ORDER BY m.joined""")
    List<Membership> memberships(long userId);

    @Select(MEMBERS + "AND m.user_id > #{after} ORDER BY m.user_id LIMIT #{rows}")
    List<Member> members(long workspaceId, long after, int rows);

    @Select(MEMBERS + "AND u.folded_name = #{folded}")
    Optional<Member> member(long workspaceId, String folded);

    @Select("SELECT COUNT(*) FROM workspace_member WHERE workspace_id = #{workspaceId} AND member_role = 'OWNER'")
    int owners(long workspaceId);

    @Insert(
            "INSERT INTO workspace_member (workspace_id, user_id, member_role) VALUES (#{workspaceId}, #{userId}, #{role})")
    void addMember(long workspaceId, long userId, Role role);

    @Update(
            "UPDATE workspace_member SET member_role = #{role} WHERE workspace_id = #{workspaceId} AND user_id = #{userId}")
    void setRole(long workspaceId, long userId, Role role);

    @Delete("DELETE FROM workspace_member WHERE workspace_id = #{workspaceId} AND user_id = #{userId}")
    void removeMember(long workspaceId, long userId);
}
