package io.linkshard.create.link.create;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.group.Groups;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes the group that a new link names, so that a create which is refused leaves no group behind. */
@Component
final class NewGroupMaker {
    private final Groups groups;
    private final LinkQuotas quotas;

    NewGroupMaker(Groups groups, LinkQuotas quotas) {
        this.groups = groups;
        this.quotas = quotas;
    }

    /** Whether the group is still to be made, and its link could yet be refused for its code or the quota. */
    boolean couldBeLeftEmpty(NewLink request) {
        return groups.find(request.workspaceId(), requireNonNull(request.newGroup()))
                        .isEmpty()
                && (request.code().custom() != null || quotas.of(request.workspaceId()) != null);
    }

    /** Null if the workspace has room for the link. */
    @Nullable
    CreateResult overQuota(NewLink request) {
        LinkQuotas.Quota quota = quotas.of(request.workspaceId());
        return quota != null && quota.used() >= quota.limit()
                ? new CreateResult.Failed(quotas.exceeded(request.workspaceId()))
                : null;
    }

    NewLink make(NewLink request) {
        return request.inGroup(groups.obtain(request.workspaceId(), requireNonNull(request.newGroup()))
                .id());
    }
}
