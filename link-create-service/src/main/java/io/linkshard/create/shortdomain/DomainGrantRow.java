package io.linkshard.create.shortdomain;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code domain_grant}: this workspace may make links on this domain. */
@TableName("domain_grant")
final class DomainGrantRow {
    /** Half of the key. MyBatis-Plus wants one column, so its methods that go by id must not be used. */
    @TableId(type = IdType.INPUT)
    int domainId;

    long workspaceId;
}
