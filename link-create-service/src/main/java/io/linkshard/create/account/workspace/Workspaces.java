package io.linkshard.create.account.workspace;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Workspaces, as their members and as administrators see and change them. */
@Component
public final class Workspaces {
    private final WorkspaceStore store;
    private final MemberStore members;
    private final LinkQuotas quotas;
    private final Transactions transactions;
    private final Clock clock;

    Workspaces(WorkspaceStore store, MemberStore members, LinkQuotas quotas, Transactions transactions, Clock clock) {
        this.store = store;
        this.members = members;
        this.quotas = quotas;
        this.transactions = transactions;
        this.clock = clock;
    }

    public Workspace current(Caller caller) {
        return require(caller.workspaceId());
    }

    /** Every workspace of the caller's user, oldest first. A key is told only of its own. */
    public List<Membership> memberships(Caller caller) {
        return transactions.onMain(() -> membershipsOf(caller.userId())).stream()
                .filter(membership -> caller.keyId() == null || membership.workspaceId() == caller.workspaceId())
                .toList();
    }

    /** Within a transaction. In the order in which the user joined. */
    public List<Membership> membershipsOf(long userId) {
        return members.membershipsOf(userId);
    }

    public Workspace rename(Caller caller, Input<WorkspaceName> input) {
        caller.require(Role.OWNER);
        String name = input.parse("name", input.unchecked().name(), AccountNames::parseLabel);
        input.valid();
        transactions.onMain(() -> store.rename(caller.workspaceId(), requireNonNull(name)));
        return current(caller);
    }

    /** All workspaces, or those whose name begins with {@code q}. */
    public Page<Workspace> list(Caller caller, @Nullable String q, Keyset from) {
        caller.requireAdmin();
        List<WorkspaceRow> rows = transactions.onMain(() -> store.list(q, from));
        return from.page(rows.stream().map(this::view).toList(), Workspace::id);
    }

    public Workspace get(Caller caller, long id) {
        caller.requireAdmin();
        return require(id);
    }

    public Workspace create(Caller caller, Input<NewWorkspace> input) {
        caller.requireAdmin();
        NewWorkspace request = input.unchecked();
        String name = input.parse("name", request.name(), AccountNames::parseLabel);
        NamedUser owner = input.parse("owner", request.owner(), this::parseUser);
        input.valid();
        return require(
                transactions.onMain(() -> createOwnedBy(requireNonNull(owner).id(), requireNonNull(name))));
    }

    /** Within a transaction. Returns the new workspace's id. */
    public long createOwnedBy(long userId, String name) {
        long id = store.insert(name, clock.instant());
        members.add(id, userId, Role.OWNER);
        return id;
    }

    /**
     * Writes only the fields that are given. Either all is saved or nothing.
     *
     * @param newOwner a user to add as an owner. Its errors name the field {@code username}.
     */
    public Workspace update(Caller caller, long id, Input<WorkspacePatch> input, @Nullable String newOwner) {
        get(caller, id);
        WorkspacePatch patch = input.unchecked();
        String name = input.parse("name", patch.name(), AccountNames::parseLabel);
        NamedUser owner = input.parse("username", newOwner, this::parseUser);
        input.valid();
        transactions.onMain(() -> {
            if (name != null) {
                store.rename(id, name);
            }
            if (input.has("linkQuota")) {
                store.setQuota(id, patch.linkQuota());
            }
            if (owner != null) {
                addMember(id, owner, Role.OWNER);
            }
            return id;
        });
        quotas.quotaChanged();
        return require(id);
    }

    /** Within a transaction. */
    Member addMember(long workspaceId, NamedUser user, Role role) {
        if (!members.add(workspaceId, user.id(), role)) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("account.already-member-detail", user.username()),
                    List.of(new Problem.FieldError("username", Message.of("account.already-member"))));
        }
        return new Member(user.id(), user.username(), role);
    }

    /** Reads a field that names a user. */
    NamedUser parseUser(String typed) {
        String username = AccountNames.parseUsername(typed);
        return transactions
                .onMain(() -> members.findUser(username))
                .orElseThrow(() -> new InvalidValueException(Message.of("account.not-a-user")));
    }

    private Workspace require(long id) {
        return view(transactions
                .onMain(() -> store.find(id))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-workspace"))));
    }

    private Workspace view(WorkspaceRow row) {
        long id = requireNonNull(row.id);
        return new Workspace(id, row.name, row.linkQuota, quotas.of(id), row.createdAt);
    }
}
