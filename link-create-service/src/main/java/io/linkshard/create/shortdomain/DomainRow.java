package io.linkshard.create.shortdomain;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

/** A row of {@code short_domain}, field for column. The default domain has none. */
@TableName("short_domain")
final class DomainRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Integer id;

    String host = "";
    String urlScheme = "";

    @Nullable
    String rootUrl;

    @Nullable
    String notFoundUrl;

    boolean retired;
    long createdAt;
}
