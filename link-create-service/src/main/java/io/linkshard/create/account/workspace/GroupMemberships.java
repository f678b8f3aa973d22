package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditActor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Keeps a user's memberships in step with their groups at the identity provider. */
@Component
public final class GroupMemberships {
    private static final Logger log = LoggerFactory.getLogger(GroupMemberships.class);

    private final MemberStore store;
    private final WorkspaceStore workspaceStore;
    private final Workspaces workspaces;
    private final Members members;

    GroupMemberships(MemberStore store, WorkspaceStore workspaceStore, Workspaces workspaces, Members members) {
        this.store = store;
        this.workspaceStore = workspaceStore;
        this.workspaces = workspaces;
        this.members = members;
    }

    /**
     * Within a transaction. A membership that no group has ever given is left alone, and so is a workspace's last owner.
     *
     * @param role what the user's groups give in the workspace, or null for nothing
     * @return whether the user has just become a member
     */
    public boolean apply(long workspaceId, long userId, String username, @Nullable Role role, AuditActor actor) {
        if (workspaceStore.find(workspaceId).isEmpty()) {
            log.warn("link.oidc.groups names workspace {}, which does not exist", workspaceId);
            return false;
        }
        workspaceStore.lock(workspaceId);
        Member member = store.find(workspaceId, username).orElse(null);
        if (role == null) {
            if (member != null
                    && store.isFromGroup(workspaceId, userId)
                    && members.leavesAnOwner(workspaceId, member, null)) {
                members.remove(workspaceId, member, actor);
            }
            return false;
        }
        if (member == null) {
            workspaces.admit(workspaceId, userId, username, role, actor);
        } else if (member.role() != role && members.leavesAnOwner(workspaceId, member, role)) {
            members.setRole(workspaceId, member, role, actor);
        }
        store.markFromGroup(workspaceId, userId);
        return member == null;
    }
}
