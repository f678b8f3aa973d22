package io.linkshard.create.link.bulk;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

/** A row of {@code bulk_edit}. It is running for as long as it has no time of finishing. */
@TableName("bulk_edit")
final class BulkEditRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    long workspaceId;
    String state = "running";
    String task = "";
    String doneUntil = "";
    long matched;
    long changed;
    long failed;
    String errors = "[]";

    @Nullable
    String failure;

    @Nullable
    String encodedFailure;

    long createdAt;

    @Nullable
    Long finishedAt;

    // These two are read out of the task, which can be too large to list.
    @TableField(exist = false)
    @Nullable
    Long undoes;

    @TableField(exist = false)
    boolean patches;
}
