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

    /** Their ids. None of them can step down until the transaction ends. */
    List<Long> lockAdministrators() {
        QueryWrapper<UserRow> query = new QueryWrapper<UserRow>()
                .select("id")
                .eq("is_admin", true)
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
                .setSql("password_version = password_version + 1");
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

    private static UpdateWrapper<UserRow> user(long id) {
        return new UpdateWrapper<UserRow>().eq("id", id);
    }
}
