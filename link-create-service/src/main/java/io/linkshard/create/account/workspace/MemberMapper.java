package io.linkshard.create.account.workspace;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface MemberMapper extends BaseMapper<MemberRow> {
    String MEMBERS = """
            SELECT u.id AS user_id, u.username, m.member_role AS `role`, u.disabled
            FROM workspace_member m JOIN app_user u ON u.id = m.user_id WHERE m.workspace_id = #{workspaceId}\s""";

    @Select(MEMBERS + "AND m.user_id > #{after} ORDER BY m.user_id LIMIT #{rows}")
    List<Member> members(long workspaceId, long after, int rows);

    @Select(MEMBERS + "AND u.folded_name = #{foldedName}")
    Optional<Member> member(long workspaceId, String foldedName);

    @Select(MEMBERS + "AND m.user_id = #{userId} AND u.banned = FALSE AND u.disabled = FALSE")
    Optional<Member> activeMember(long workspaceId, long userId);

    @Select(MEMBERS + "AND u.disabled = FALSE LIMIT 1")
    Optional<Member> anyEnabledMember(long workspaceId);

    @Select(MEMBERS + "AND u.disabled = FALSE AND m.member_role = 'OWNER' AND m.user_id <> #{userId} LIMIT 1")
    Optional<Member> otherOwner(long workspaceId, long userId);

    @Select("""
            SELECT w.id AS workspace_id, w.name, m.member_role AS `role`, w.require_second_factor
            FROM workspace_member m JOIN workspace w ON w.id = m.workspace_id WHERE m.user_id = #{userId} ORDER BY m.joined""")
    List<Membership> memberships(long userId);

    @Select("SELECT id, username, disabled FROM app_user WHERE folded_name = #{foldedName}")
    Optional<NamedUser> user(String foldedName);
}
