package io.linkshard.create.admin.abuse;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The two lists are tables of one shape. */
@Mapper
interface HostListMapper {
    @Select("SELECT host, reason, created_at FROM ${table} WHERE host > #{after} ORDER BY host LIMIT #{rows}")
    List<HostLists.ListedHost> list(String table, String after, int rows);

    @Insert(
            "REPLACE INTO ${table} (host, reason, created_at) VALUES (#{listed.host}, #{listed.reason}, #{listed.createdAt})")
    int put(String table, HostLists.ListedHost listed);

    @Delete("DELETE FROM ${table} WHERE host = #{host}")
    int remove(String table, String host);
}
