package io.linkshard.create.admin.abuse;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.common.code.LinkKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code banned_link}. */
@TableName("banned_link")
final class LinkBanRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    int domainId;
    String code = "";

    @Nullable
    String reason;

    Instant createdAt = Instant.EPOCH;

    LinkKey key() {
        return LinkKey.of(domainId, code);
    }
}
