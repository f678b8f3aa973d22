package io.linkshard.create.account.workspace;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface WorkspaceMapper extends BaseMapper<WorkspaceRow> {}
