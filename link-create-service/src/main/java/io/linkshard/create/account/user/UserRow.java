package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import io.linkshard.create.account.SignIn;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code app_user}. */
@TableName("app_user")
final class UserRow {
    @TableId(type = IdType.AUTO)
    @Nullable
    Long id;

    String username = "";
    String foldedName = "";
    String passwordHash = "";
    long passwordVersion = UserStore.FIRST_PASSWORD_VERSION;
    boolean isAdmin;
    boolean banned;

    @Nullable
    String banReason;

    boolean disabled;

    @Nullable
    String email;

    @Nullable
    Long lastWorkspaceId;

    @Nullable
    String totpSecret;

    Instant createdAt = Instant.EPOCH;

    /** Without the secrets. */
    User toUser() {
        return new User(
                requireNonNull(id),
                username,
                isAdmin,
                banned,
                banReason,
                disabled,
                email,
                hasPassword(),
                totpSecret != null,
                createdAt);
    }

    boolean hasPassword() {
        return !passwordHash.equals(UserStore.NO_PASSWORD);
    }

    boolean isActive() {
        return !banned && !disabled;
    }

    SignIn toSignIn() {
        return new SignIn(requireNonNull(id), passwordVersion);
    }
}
