package io.linkshard.create.shortdomain;

import java.util.Set;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface DirectoryMapper {
    @Select("SELECT directory_version FROM installation")
    long version();

    @Update("UPDATE installation SET directory_version = directory_version + 1")
    void raiseVersion();

    @Select("SELECT id FROM app_user WHERE banned = TRUE")
    Set<Long> bannedUsers();

    @Select("SELECT host FROM blocked_host")
    Set<String> blockedHosts();

    @Select("SELECT host FROM allowed_host")
    Set<String> allowedHosts();
}
