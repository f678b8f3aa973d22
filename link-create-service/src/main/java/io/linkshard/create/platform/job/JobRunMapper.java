package io.linkshard.create.platform.job;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface JobRunMapper extends BaseMapper<JobRunRow> {}
