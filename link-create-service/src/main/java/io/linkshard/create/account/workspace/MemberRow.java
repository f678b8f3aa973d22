package io.linkshard.create.account.workspace;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.create.account.Role;
import org.jspecify.annotations.Nullable;

/** A row of {@code workspace_member}. */
@TableName("workspace_member")
final class MemberRow {
    /** Orders a user's memberships. */
    @TableId(type = IdType.AUTO)
    @Nullable
    Long joined;

    long workspaceId;
    long userId;
    Role memberRole = Role.VIEWER;
    boolean fromGroup;
}
