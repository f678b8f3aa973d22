package io.linkshard.create.account.workspace;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.account.AccountNames;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Workspaces in MySQL. Each update writes one column, so it cannot undo another. Callers supply the transaction. */
@Component
final class WorkspaceStore {
    private final WorkspaceMapper mapper;

    WorkspaceStore(WorkspaceMapper mapper) {
        this.mapper = mapper;
    }

    Optional<WorkspaceRow> find(long id) {
        return Optional.ofNullable(mapper.selectById(id));
    }

    List<WorkspaceRow> list(@Nullable String namePrefix, Keyset from) {
        return mapper.selectList(new QueryWrapper<WorkspaceRow>()
                .gt("id", from.afterId())
                .apply("name LIKE {0}", AccountNames.prefixPattern(namePrefix))
                .orderByAsc("id")
                .last("LIMIT " + from.rows()));
    }

    /** Names are not unique. Two of them are enough to tell. */
    List<WorkspaceRow> named(String name) {
        return mapper.selectList(
                new QueryWrapper<WorkspaceRow>().eq("name", name).last("LIMIT 2"));
    }

    /** Changes to a workspace's members and keys wait for each other on this lock. */
    void lock(long id) {
        mapper.selectList(
                new QueryWrapper<WorkspaceRow>().select("id").eq("id", id).last("FOR UPDATE"));
    }

    /** Returns the new workspace's id. */
    long insert(String name, Instant now) {
        WorkspaceRow row = new WorkspaceRow();
        row.name = name;
        row.createdAt = now;
        mapper.insert(row);
        return requireNonNull(row.id);
    }

    boolean rename(long id, String name) {
        return mapper.update(workspace(id).set("name", name)) > 0;
    }

    void setRequireSecondFactor(long id, boolean required) {
        mapper.update(workspace(id).set("require_second_factor", required));
    }

    void setQuota(long id, @Nullable Long linkQuota) {
        mapper.update(workspace(id).set("link_quota", linkQuota));
    }

    private static UpdateWrapper<WorkspaceRow> workspace(long id) {
        return new UpdateWrapper<WorkspaceRow>().eq("id", id);
    }
}
