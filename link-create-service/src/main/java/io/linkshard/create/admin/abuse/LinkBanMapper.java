package io.linkshard.create.admin.abuse;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.jspecify.annotations.Nullable;

@Mapper
interface LinkBanMapper extends BaseMapper<LinkBanRow> {
    @Insert("""
            INSERT INTO banned_link (domain_id, code, reason, created_at) VALUES (#{domainId}, #{code}, #{reason}, #{now})
            ON DUPLICATE KEY UPDATE reason = #{reason}""")
    void put(int domainId, String code, @Nullable String reason, Instant now);
}
