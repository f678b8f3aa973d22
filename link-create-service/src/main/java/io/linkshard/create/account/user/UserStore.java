package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.account.AccountNames;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Users in MySQL. Each update writes only its own columns. Callers supply the transaction. */
@Component
final class UserStore {
    static final long FIRST_PASSWORD_VERSION = 1;

    /** In place of a hash. No password matches it. */
    static final String NO_PASSWORD = "";

    private static final String END_SIGN_INS = "password_version = password_version + 1";

    private final UserMapper mapper;

    UserStore(UserMapper mapper) {
        this.mapper = mapper;
    }

    Optional<UserRow> find(long id) {
        return Optional.ofNullable(mapper.selectById(id));
    }

    Optional<UserRow> find(String username) {
        return Optional.ofNullable(
                mapper.selectOne(new QueryWrapper<UserRow>().eq("folded_name", AccountNames.foldCase(username))));
    }

    List<User> list(@Nullable String namePrefix, boolean onlyBanned, Keyset from) {
        QueryWrapper<UserRow> query = new QueryWrapper<UserRow>()
                .gt("id", from.afterId())
                .apply("folded_name LIKE {0}", AccountNames.prefixPattern(namePrefix))
                .eq(onlyBanned, "banned", true)
                .orderByAsc("id")
                .last("LIMIT " + from.rows());
        return mapper.selectList(query).stream().map(UserRow::toUser).toList();
    }

    /** The oldest few, since nothing stops many accounts from naming one address. */
    List<UserRow> withEmail(String email) {
        return mapper.selectList(
                new QueryWrapper<UserRow>().eq("email", email).orderByAsc("id").last("LIMIT 5"));
    }

    /** The ids of those who are not disabled. None of them can step down until the transaction ends. */
    List<Long> lockAdministrators() {
        QueryWrapper<UserRow> query = new QueryWrapper<UserRow>()
                .select("id")
                .eq("is_admin", true)
                .eq("disabled", false)
                .orderByAsc("id")
                .last("FOR UPDATE");
        return mapper.selectList(query).stream()
                .map(row -> requireNonNull(row.id))
                .toList();
    }

    /** Returns the new user's id, or empty if the username is taken. */
    Optional<Long> insert(String username, String passwordHash, boolean admin, Instant now) {
        UserRow row = new UserRow();
        row.username = username;
        row.foldedName = AccountNames.foldCase(username);
        row.passwordHash = passwordHash;
        row.isAdmin = admin;
        row.createdAt = now;
        try {
            mapper.insert(row);
            return Optional.of(requireNonNull(row.id));
        } catch (DuplicateKeyException e) {
            return Optional.empty();
        }
    }

    /**
     * @param expectedVersion the version of the password that is being replaced, or null for any
     * @return false if the password has another version by now
     */
    boolean setPassword(long id, @Nullable Long expectedVersion, String hash) {
        UpdateWrapper<UserRow> update = user(id).eq(expectedVersion != null, "password_version", expectedVersion)
                .set("password_hash", hash)
                .setSql(END_SIGN_INS);
        return mapper.update(update) > 0;
    }

    /** False if the user is banned. */
    boolean setAdmin(long id, boolean admin) {
        return mapper.update(user(id).eq("banned", false).set("is_admin", admin)) > 0;
    }

    /** False if the user is an administrator. */
    boolean setBan(long id, boolean banned, @Nullable String reason) {
        return mapper.update(
                        user(id).eq("is_admin", false).set("banned", banned).set("ban_reason", reason))
                > 0;
    }

    /** Disabling ends the user's sign-ins for good. False if nothing changed. */
    boolean setDisabled(long id, boolean disabled) {
        return mapper.update(user(id).eq("disabled", !disabled)
                        .set("disabled", disabled)
                        .setSql(END_SIGN_INS))
                > 0;
    }

    void setEmail(long id, @Nullable String email) {
        mapper.update(user(id).set("email", email));
    }

    boolean setLastWorkspace(long id, long workspaceId) {
        return mapper.update(user(id).set("last_workspace_id", workspaceId)) > 0;
    }

    /** Ends the user's sign-ins. False if their password has another version by now. */
    boolean setTotp(long id, long expectedVersion, @Nullable String secret, long usedStep) {
        return mapper.update(user(id).eq("password_version", expectedVersion)
                        .set("totp_secret", secret)
                        .set("totp_step", usedStep)
                        .setSql(END_SIGN_INS))
                > 0;
    }

    /** False if the code of this time step, or of a later one, has been used. */
    boolean useTotpStep(long id, long step) {
        return mapper.update(user(id).lt("totp_step", step).set("totp_step", step)) > 0;
    }

    private static UpdateWrapper<UserRow> user(long id) {
        return new UpdateWrapper<UserRow>().eq("id", id);
    }
}
