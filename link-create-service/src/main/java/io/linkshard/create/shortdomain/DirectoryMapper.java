package io.linkshard.create.shortdomain;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

@Mapper
interface DirectoryMapper {
    @Update("UPDATE installation SET directory_version = directory_version + 1")
    void raiseVersion();
}
