package io.linkshard.create.shortdomain;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface DomainGrantMapper extends BaseMapper<DomainGrantRow> {}
