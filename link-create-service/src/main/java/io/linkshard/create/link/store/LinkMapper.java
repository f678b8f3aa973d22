package io.linkshard.create.link.store;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

/** The logical table {@code link}. Every statement names a code, by which ShardingSphere picks the one table. */
@Mapper
interface LinkMapper extends BaseMapper<LinkRow> {
    @Insert("""
            INSERT INTO link_change (domain_id, code, version, changed_at, detail)
            VALUES (#{domainId}, #{code}, #{version}, #{changedAt}, #{detail})""")
    void insertChange(int domainId, String code, long version, long changedAt, String detail);
}
