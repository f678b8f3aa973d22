package io.linkshard.create.account.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

    Members(
            MemberStore store,
            WorkspaceStore workspaceStore,
            Workspaces workspaces,
            ApiKeys keys,
            ApiKeyAuthenticator authenticator,
            Transactions transactions) {
        this.store = store;
        this.workspaceStore = workspaceStore;
        this.workspaces = workspaces;
        this.keys = keys;
        this.authenticator = authenticator;
        this.transactions = transactions;
    }

    public Page<Member> list(Caller caller, Keyset from) {
        return from.page(transactions.onMain(() -> store.list(caller.workspaceId(), from)), Member::userId);
    }

    /** The role that the user has in the workspace now. Empty if they are no member, or are banned. */
    public Optional<Role> currentRole(long workspaceId, long userId) {
        return transactions
                .onMain(() -> store.findUnlessBanned(workspaceId, userId))
                .map(Member::role);
    }

    public Member add(Caller caller, Input<NewMember> input) {
        return add(caller.require(Role.OWNER).workspaceId(), input);
    }

    /** As {@link #add}, for an administrator: the way into a workspace whose owners have gone. */
    public Member addTo(Caller caller, long workspaceId, Input<NewMember> input) {
        return add(workspaces.get(caller, workspaceId).id(), input);
    }

    public Member update(Caller caller, String username, Input<MemberRole> input) {
        caller.require(Role.OWNER);
        Role role = input.valid().role();
        return change(caller, username, member -> {
            store.setRole(caller.workspaceId(), member.userId(), role);
            return new Member(member.userId(), member.username(), role);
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
            store.remove(caller.workspaceId(), member.userId());
            keys.revokeAll(caller.workspaceId(), member.userId());
            if (store.membershipsOf(member.userId()).isEmpty()) {
                workspaces.createOwnedBy(member.userId(), member.username());
            }
            return member;
        });
    }

    private Member add(long workspaceId, Input<NewMember> input) {
        NamedUser user = input.parse("username", input.unchecked().username(), workspaces::parseUser);
        Role role = requireNonNullElse(input.valid().role(), Role.EDITOR);
        return transactions.onMain(() -> workspaces.addMember(workspaceId, requireNonNull(user), role));
    }

    private Member change(Caller caller, String username, UnaryOperator<Member> change) {
        Member changed = transactions.onMain(() -> {
            workspaceStore.lock(caller.workspaceId());
            Member after = change.apply(store.find(caller.workspaceId(), username)
                    .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-member"))));
            if (!store.hasOwner(caller.workspaceId())) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-owner"));
            }
            return after;
        });
        authenticator.accessChanged();
        return changed;
    }
}
