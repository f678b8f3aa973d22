package io.linkshard.create.link.group;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds groups, and makes them as links name them. */
@Component
public final class Groups {
    private static final Duration FRESH = Duration.ofSeconds(1);

    private final GroupMapper mapper;
    private final Clock clock;
    private final StaleIfDownCache<Name, Group> byName;
    private final StaleIfDownCache<Long, Group> byId;

    private record Name(long workspaceId, String name) {}

    Groups(GroupMapper mapper, Servers servers, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
        byName = new StaleIfDownCache<>(
                servers, FRESH, key -> Optional.ofNullable(mapper.byName(key.workspaceId(), key.name())));
        byId = new StaleIfDownCache<>(servers, FRESH, id -> Optional.ofNullable(mapper.byId(id)));
    }

    public Optional<Group> find(long workspaceId, String name) {
        return byName.get(new Name(workspaceId, name));
    }

    /** The group of this name, made now if there was none. */
    public Group obtain(long workspaceId, String name) {
        return find(workspaceId, name).orElseGet(() -> {
            mapper.insertIfAbsent(workspaceId, name, clock.millis());
            return find(workspaceId, name).orElseThrow();
        });
    }

    /** The ids that links of this group carry: none if there is no such group, and for the default the deleted ones too. */
    public Set<Long> idsOf(long workspaceId, String name) {
        Set<Long> ids = new HashSet<>();
        find(workspaceId, name).ifPresent(group -> ids.add(group.id()));
        if (name.equals(Group.DEFAULT)) {
            ids.addAll(mapper.deletedIds(workspaceId));
        }
        return ids;
    }

    /** A deleted group's links belong to the default group. */
    public String nameOf(long groupId) {
        return byId.get(groupId).map(Group::name).orElse(Group.DEFAULT);
    }

    void forget() {
        byName.forget();
        byId.forget();
    }
}
