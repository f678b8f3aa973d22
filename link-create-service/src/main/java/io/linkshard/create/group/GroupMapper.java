package io.linkshard.create.group;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface GroupMapper {
    String SELECT = "SELECT id, workspace_id, name, domain_id, strategy, code_length FROM link_group";

    @Select(SELECT + " WHERE id = #{id}")
    @Nullable
    Group byId(long id);

    @Select(SELECT + " WHERE workspace_id = #{workspaceId} AND name = #{name}")
    @Nullable
    Group byName(long workspaceId, String name);

    @Insert("INSERT IGNORE INTO link_group (workspace_id, name, created_at) VALUES (#{workspaceId}, #{name}, #{now})")
    void insertIfAbsent(long workspaceId, String name, long now);
}
