package io.linkshard.create.link.group;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.link.code.AlphabetChoice;
import io.linkshard.create.link.code.Strategy;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** The table of groups, on the main server. */
@Component
final class GroupStore {
    private final GroupMapper mapper;
    private final Clock clock;

    /** The fields of a group that one edit sets. No other is written, so a concurrent edit of another one survives. */
    static final class Changes {
        private final Map<String, @Nullable Object> columns = new LinkedHashMap<>();

        Changes name(String name) {
            return set("name", name);
        }

        Changes domainId(@Nullable Integer domainId) {
            return set("domain_id", domainId);
        }

        Changes strategy(@Nullable Strategy strategy) {
            return set("strategy", strategy);
        }

        Changes codeLength(@Nullable Integer codeLength) {
            return set("code_length", codeLength);
        }

        Changes alphabet(@Nullable AlphabetChoice alphabet) {
            return set("alphabet", alphabet);
        }

        private Changes set(String column, @Nullable Object value) {
            columns.put(column, value);
            return this;
        }
    }

    GroupStore(GroupMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Finds a deleted group too. */
    Optional<Group> byId(long id) {
        return Optional.ofNullable(mapper.selectById(id)).map(GroupRow::toGroup);
    }

    Optional<Group> byName(long workspaceId, String name) {
        return select(inWorkspace(workspaceId).eq("name", name)).stream().findAny();
    }

    /** In order of name, without deleted groups. */
    List<Group> after(long workspaceId, String name, int limit) {
        return select(
                inWorkspace(workspaceId).gt("name", name).orderByAsc("name").last("LIMIT " + limit));
    }

    List<Long> deletedIds(long workspaceId) {
        return mapper.selectObjs(inWorkspace(workspaceId).select("id").isNull("name"));
    }

    /** The groups of all workspaces whose default domain this is. */
    List<Group> onDomain(int domainId) {
        return select(new QueryWrapper<GroupRow>().eq("domain_id", domainId).isNotNull("name"));
    }

    /**
     * Returns the group with the id that it was given.
     *
     * @throws DuplicateKeyException if the name is taken
     */
    Group insert(Group group) {
        GroupRow row = new GroupRow();
        row.workspaceId = group.workspaceId();
        row.name = group.name();
        row.domainId = group.domainId();
        row.strategy = group.strategy();
        row.codeLength = group.codeLength();
        row.alphabet = group.alphabet();
        row.createdAt = clock.millis();
        mapper.insert(row);
        return row.toGroup();
    }

    void insertIfAbsent(long workspaceId, String name) {
        try {
            insert(new Group(0, workspaceId, name, null, null, null, null));
        } catch (DuplicateKeyException e) {
            // A concurrent request made it first.
        }
    }

    /**
     * Leaves a deleted group as it is.
     *
     * @throws DuplicateKeyException if the new name is taken
     */
    void update(long id, Changes changes) {
        if (!changes.columns.isEmpty()) {
            UpdateWrapper<GroupRow> update =
                    new UpdateWrapper<GroupRow>().eq("id", id).isNotNull("name");
            changes.columns.forEach(update::set);
            mapper.update(update);
        }
    }

    /** Frees the name. The row stays, because links and statistics carry its id. */
    void delete(long id) {
        mapper.update(new UpdateWrapper<GroupRow>().set("name", null).eq("id", id));
    }

    private static QueryWrapper<GroupRow> inWorkspace(long workspaceId) {
        return new QueryWrapper<GroupRow>().eq("workspace_id", workspaceId);
    }

    private List<Group> select(QueryWrapper<GroupRow> query) {
        return mapper.selectList(query).stream().map(GroupRow::toGroup).toList();
    }
}
