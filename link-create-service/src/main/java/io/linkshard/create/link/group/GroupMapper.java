package io.linkshard.create.link.group;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface GroupMapper {
    String SELECT = "SELECT id, workspace_id, name, domain_id, strategy, code_length FROM link_group";

    @Select(SELECT + " WHERE id = #{id}")
    @Nullable
    Group byId(long id);

    @Select(SELECT + " WHERE id = #{id} FOR UPDATE")
    Group lock(long id);

    @Select(SELECT + " WHERE workspace_id = #{workspaceId} AND name = #{name}")
    @Nullable
    Group byName(long workspaceId, String name);

    @Select(SELECT + " WHERE workspace_id = #{workspaceId} AND name > #{after} ORDER BY name LIMIT #{limit}")
    List<Group> after(long workspaceId, String after, int limit);

    @Select("SELECT id FROM link_group WHERE workspace_id = #{workspaceId} AND name IS NULL")
    List<Long> deletedIds(long workspaceId);

    @Select("SELECT workspace_id FROM link_group WHERE domain_id = #{domainId} AND name IS NOT NULL")
    List<Long> workspacesOfGroupsOn(int domainId);

    @Insert("INSERT IGNORE INTO link_group (workspace_id, name, created_at) VALUES (#{workspaceId}, #{name}, #{now})")
    void insertIfAbsent(long workspaceId, String name, long now);

    @Insert("""
            INSERT INTO link_group (workspace_id, name, domain_id, strategy, code_length, created_at)
            VALUES (#{group.workspaceId}, #{group.name}, #{group.domainId}, #{group.strategy}, #{group.codeLength}, #{now})""")
    void insert(Group group, long now);

    @Update("""
            UPDATE link_group SET name = #{name}, domain_id = #{domainId}, strategy = #{strategy}, code_length = #{codeLength}
            WHERE id = #{id}""")
    void update(Group group);

    @Update("UPDATE link_group SET name = NULL WHERE id = #{id}")
    void delete(long id);
}
