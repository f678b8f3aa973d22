package io.linkshard.create.platform.job;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code job_run}, field for column. */
@TableName("job_run")
final class JobRunRow {
    @TableId(type = IdType.INPUT)
    String name = "";

    @Nullable
    Instant requestedAt;

    @Nullable
    Instant startedAt;

    @Nullable
    Instant succeededAt;

    @Nullable
    String failure;
}
