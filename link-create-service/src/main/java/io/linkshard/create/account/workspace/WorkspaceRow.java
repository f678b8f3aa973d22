package io.linkshard.create.account.workspace;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code workspace}. */
@TableName("workspace")
final class WorkspaceRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    String name = "";

    @Nullable
    Long linkQuota;

    boolean requireSecondFactor;
    Instant createdAt = Instant.EPOCH;
}
