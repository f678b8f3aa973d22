package io.linkshard.create.link.group;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface GroupMapper extends BaseMapper<GroupRow> {}
