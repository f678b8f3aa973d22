package io.linkshard.create.shortdomain;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface DomainOptionMapper {

    @Insert("INSERT IGNORE INTO domain_option (domain_id) VALUES (#{id})")
    void insertIfAbsent(@Param("id") int id);

    @Update("UPDATE domain_option SET ${column} = #{value} WHERE domain_id = #{id}")
    void set(@Param("id") int id, @Param("column") String column, @Param("value") @Nullable Object value);
}
