package io.linkshard.create.account.apikey;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.create.account.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A new row of {@code api_key}. */
@TableName("api_key")
final class ApiKeyRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    long workspaceId;
    long userId;
    String name = "";
    String keyHash = "";
    String hint = "";
    Role keyRole = Role.VIEWER;

    @Nullable
    KeyScope keyScope;

    @Nullable
    Integer rateLimit;

    @Nullable
    Instant expiresAt;

    @Nullable
    Long passwordVersion;

    Instant createdAt = Instant.EPOCH;
}
