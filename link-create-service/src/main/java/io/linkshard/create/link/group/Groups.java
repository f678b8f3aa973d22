package io.linkshard.create.link.group;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds groups, and makes them as links name them. */
@Component
public final class Groups {
    private static final Duration MAX_AGE = Duration.ofSeconds(1);

    private final GroupStore store;

    private final StaleIfDownCache<Name, Group> byName;
    private final StaleIfDownCache<Long, Group> byId;

    private record Name(long workspaceId, String name) {}

    Groups(GroupStore store, Servers servers) {
        this.store = store;

        byName = new StaleIfDownCache<>(servers, MAX_AGE, key -> store.byName(key.workspaceId(), key.name()));
        byId = new StaleIfDownCache<>(servers, MAX_AGE, store::byId);
    }

    public Optional<Group> find(long workspaceId, String name) {
        return byName.get(new Name(workspaceId, name));
    }

    /** The group of this name, made now if there was none. */
    public Group obtain(long workspaceId, String name) {
        return find(workspaceId, name).orElseGet(() -> {
            store.insertIfAbsent(workspaceId, name);
            return find(workspaceId, name).orElseThrow();
        });
    }

    /** The ids that links of this group carry: none if there is no such group, and for the default the deleted ones too. */
    public Set<Long> idsOf(long workspaceId, String name) {
        Set<Long> ids = new HashSet<>();
        find(workspaceId, name).ifPresent(group -> ids.add(group.id()));
        if (name.equals(Group.DEFAULT)) {
            ids.addAll(store.deletedIds(workspaceId));
        }
        return ids;
    }

    /** A deleted group's links belong to the default group. */
    public String nameOf(long groupId) {
        return byId.get(groupId).map(Group::name).orElse(Group.DEFAULT);
    }

    void invalidateAll() {
        byName.invalidateAll();
        byId.invalidateAll();
    }
}
