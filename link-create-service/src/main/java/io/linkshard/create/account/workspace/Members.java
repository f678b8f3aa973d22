package io.linkshard.create.account.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who belongs to a workspace. Every workspace keeps an owner, and every user a workspace. */
@Component
public final class Members {
    private final MemberStore store;
    private final WorkspaceStore workspaceStore;
    private final Workspaces workspaces;
    private final ApiKeys keys;
    private final ApiKeyAuthenticator authenticator;
    private final Transactions transactions;
    private final AuditLog audit;

    Members(
            MemberStore store,
            WorkspaceStore workspaceStore,
            Workspaces workspaces,
            ApiKeys keys,
            ApiKeyAuthenticator authenticator,
            Transactions transactions,
            AuditLog audit) {
        this.store = store;
        this.workspaceStore = workspaceStore;
        this.workspaces = workspaces;
        this.keys = keys;
        this.authenticator = authenticator;
        this.transactions = transactions;
        this.audit = audit;
    }

    public Page<Member> list(Caller caller, Keyset from) {
        return list(caller.workspaceId(), from);
    }

    /** Any workspace's members, for an administrator. */
    public Page<Member> listOf(Caller caller, long workspaceId, Keyset from) {
        return list(workspaces.get(caller, workspaceId).id(), from);
    }

    /** The role that the user has in the workspace now. Empty if they are no member, or are banned or disabled. */
    public Optional<Role> currentRole(long workspaceId, long userId) {
        return transactions.onMain(() -> store.findActive(workspaceId, userId)).map(Member::role);
    }

    public Member add(Caller caller, Input<NewMember> input) {
        return add(caller, caller.require(Role.OWNER).workspaceId(), input, false);
    }

    /** For an administrator, who may also promote a member: the way into a workspace whose owners have gone. */
    public Member addTo(Caller caller, long workspaceId, Input<NewMember> input) {
        Member member = add(
                caller,
                workspaces.get(caller, workspaceId).id(),
                input,
                input.unchecked().role() != null);
        authenticator.accessChanged();
        return member;
    }

    public Member update(Caller caller, String username, Input<MemberRole> input) {
        caller.require(Role.OWNER);
        Role role = input.valid().role();
        return change(caller, username, member -> {
            requireOwnerLeft(caller.workspaceId(), member, role);
            setRole(caller.workspaceId(), member, role, AuditActor.of(caller));
            return new Member(member.userId(), member.username(), role, member.disabled());
        });
    }

    /** An owner removes anybody, and whoever is signed in may leave. The member's keys end; their links stay. */
    public void remove(Caller caller, String username) {
        if (caller.keyId() != null) {
            caller.require(Role.OWNER);
        }
        change(caller, username, member -> {
            if (member.userId() != caller.userId()) {
                caller.require(Role.OWNER);
            }
            requireOwnerLeft(caller.workspaceId(), member, null);
            remove(caller.workspaceId(), member, AuditActor.of(caller));
            ensureWorkspace(member.userId(), member.username());
            return member;
        });
    }

    /** Within a transaction: gives a user who has no workspace one of their own. */
    public void ensureWorkspace(long userId, String username) {
        if (store.membershipsOf(userId).isEmpty()) {
            workspaces.createOwnedBy(userId, username);
        }
    }

    /**
     * Within the transaction that has just disabled the user.
     *
     * @throws ApiException as "conflict" if that leaves other members without an owner
     */
    public void requireSuccessors(long userId) {
        List<String> orphaned = new ArrayList<>();
        for (Membership owned : store.membershipsOf(userId)) {
            long id = owned.workspaceId();
            if (owned.role() == Role.OWNER) {
                workspaceStore.lock(id);
                if (!store.hasOwnerBesides(id, userId) && store.hasEnabledMember(id)) {
                    orphaned.add(owned.name() + " #" + id);
                }
            }
        }
        if (!orphaned.isEmpty()) {
            throw new ApiException(
                    ErrorType.CONFLICT, Message.of("account.last-owner-of", String.join(", ", orphaned)));
        }
    }

    /** Under the workspace's lock. The role is the member's next, or null if they are to leave. */
    boolean leavesAnOwner(long workspaceId, Member member, @Nullable Role role) {
        return member.role() != Role.OWNER || role == Role.OWNER || store.hasOwnerBesides(workspaceId, member.userId());
    }

    void setRole(long workspaceId, Member member, Role role, AuditActor actor) {
        store.setRole(workspaceId, member.userId(), role);
        audit.record(workspaceId, actor, "member.role_changed", member.username(), Map.of("role", role.label()));
    }

    void remove(long workspaceId, Member member, AuditActor actor) {
        store.remove(workspaceId, member.userId());
        keys.revokeAll(workspaceId, member.userId());
        audit.record(workspaceId, actor, "member.removed", member.username(), Map.of());
    }

    private Page<Member> list(long workspaceId, Keyset from) {
        return from.page(transactions.onMain(() -> store.list(workspaceId, from)), Member::userId);
    }

    private Member add(Caller caller, long workspaceId, Input<NewMember> input, boolean mayPromote) {
        NamedUser named = input.parse("username", input.unchecked().username(), workspaces::parseUser);
        Role role = requireNonNullElse(input.valid().role(), Role.EDITOR);
        NamedUser user = requireNonNull(named);
        return transactions.onMain(() -> {
            workspaceStore.lock(workspaceId);
            if ((!mayPromote && store.find(workspaceId, user.username()).isPresent())
                    || !workspaces.admit(workspaceId, user.id(), user.username(), role, AuditActor.of(caller))) {
                throw Workspaces.alreadyMember(user);
            }
            return new Member(user.id(), user.username(), role, false);
        });
    }

    private void requireOwnerLeft(long workspaceId, Member member, @Nullable Role role) {
        if (!leavesAnOwner(workspaceId, member, role)) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-owner"));
        }
    }

    private Member change(Caller caller, String username, UnaryOperator<Member> change) {
        Member changed = transactions.onMain(() -> {
            workspaceStore.lock(caller.workspaceId());
            return change.apply(store.find(caller.workspaceId(), username)
                    .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-member"))));
        });
        authenticator.accessChanged();
        return changed;
    }
}
