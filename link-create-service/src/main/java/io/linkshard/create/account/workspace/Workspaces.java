package io.linkshard.create.account.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Workspaces, as their members and as administrators see and change them. */
@Component
public final class Workspaces {
    private static final Pattern WITH_ID = Pattern.compile("(?:(.+) #|#)?(\\d{1,18})");

    private final WorkspaceStore store;
    private final MemberStore members;
    private final LinkQuotas quotas;
    private final Transactions transactions;
    private final Clock clock;
    private final AuditLog audit;

    Workspaces(
            WorkspaceStore store,
            MemberStore members,
            LinkQuotas quotas,
            Transactions transactions,
            Clock clock,
            AuditLog audit) {
        this.store = store;
        this.members = members;
        this.quotas = quotas;
        this.transactions = transactions;
        this.clock = clock;
        this.audit = audit;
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

    /** Writes only the fields that are given. */
    public Workspace updateOwn(Caller caller, Input<OwnWorkspacePatch> input) {
        caller.require(Role.OWNER);
        String name = input.parse("name", input.unchecked().name(), AccountNames::parseLabel);
        Boolean secondFactor = input.valid().requireSecondFactor();
        long id = caller.workspaceId();
        transactions.onMain(() -> {
            if (name != null) {
                rename(caller, id, name);
            }
            if (secondFactor != null) {
                store.setRequireSecondFactor(id, secondFactor);
                audit.record(caller, "workspace.updated", id, Map.of("requireSecondFactor", secondFactor));
            }
            return id;
        });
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
        return require(transactions.onMain(() -> {
            long id = createOwnedBy(requireNonNull(owner).id(), requireNonNull(name));
            audit.record(
                    id,
                    AuditActor.of(caller),
                    "workspace.created",
                    id,
                    Map.of("name", name, "owner", owner.username()));
            return id;
        }));
    }

    /**
     * The workspace that an administrator means by a name, by a name followed by {@code #} and an id, or by an id.
     *
     * @throws ApiException for the field {@code workspace} if there is none, or if the name is that of several
     */
    public long resolve(Caller caller, String typed) {
        caller.requireAdmin();
        String text = Text.abbreviate(typed.strip(), 200);
        Matcher id = WITH_ID.matcher(text);
        List<WorkspaceRow> found = transactions.onMain(() -> {
            List<WorkspaceRow> named = new ArrayList<>(store.named(text));
            if (id.matches()) {
                store.find(Long.parseLong(id.group(2)))
                        .filter(row -> id.group(1) == null || id.group(1).equals(row.name))
                        .filter(row -> named.stream().noneMatch(same -> Objects.equals(same.id, row.id)))
                        .ifPresent(named::add);
            }
            return named;
        });
        if (found.size() != 1) {
            throw ApiException.invalid(
                    "workspace",
                    found.isEmpty() ? Message.of("account.not-a-workspace") : Message.of("account.several-workspaces"));
        }
        return requireNonNull(found.get(0).id);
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
     * @param newOwner a user to add as an owner, or a member to promote. Its errors name the field {@code username}.
     */
    public Workspace update(Caller caller, long id, Input<WorkspacePatch> input, @Nullable String newOwner) {
        get(caller, id);
        WorkspacePatch patch = input.unchecked();
        String name = input.parse("name", patch.name(), AccountNames::parseLabel);
        NamedUser owner = input.parse("username", newOwner, this::parseUser);
        input.valid();
        transactions.onMain(() -> {
            if (name != null) {
                rename(caller, id, name);
            }
            if (input.has("linkQuota")) {
                store.setQuota(id, patch.linkQuota());
                audit.record(
                        id,
                        AuditActor.of(caller),
                        "workspace.updated",
                        id,
                        Map.of("linkQuota", requireNonNullElse(patch.linkQuota(), "default")));
            }
            if (owner != null) {
                if (!admit(id, owner.id(), owner.username(), Role.OWNER, AuditActor.of(caller))) {
                    throw alreadyMember(owner);
                }
            }
            return id;
        });
        quotas.quotaChanged();
        return require(id);
    }

    /** Within a transaction: adds a user or promotes a member. False if they have that role or a higher one already. */
    public boolean admit(long workspaceId, long userId, String username, Role role, AuditActor actor) {
        store.lock(workspaceId);
        Member member = members.find(workspaceId, username).orElse(null);
        if (member == null) {
            members.add(workspaceId, userId, role);
        } else if (member.role().includes(role)) {
            return false;
        } else {
            members.setRole(workspaceId, userId, role);
        }
        audit.record(
                workspaceId,
                actor,
                member == null ? "member.added" : "member.role_changed",
                username,
                Map.of("role", role.label()));
        return true;
    }

    static ApiException alreadyMember(NamedUser user) {
        return new ApiException(
                ErrorType.CONFLICT,
                Message.of("account.already-member-detail", user.username()),
                List.of(new Problem.FieldError("username", Message.of("account.already-member"))));
    }

    /** Reads a field that names a user. */
    NamedUser parseUser(String typed) {
        String username = AccountNames.parseUsername(typed);
        NamedUser user = transactions
                .onMain(() -> members.findUser(username))
                .orElseThrow(() -> new InvalidValueException(Message.of("account.not-a-user")));
        if (user.disabled()) {
            throw new InvalidValueException(Message.of("account.user-is-disabled"));
        }
        return user;
    }

    private void rename(Caller caller, long id, String name) {
        store.rename(id, name);
        audit.record(id, AuditActor.of(caller), "workspace.updated", id, Map.of("name", name));
    }

    private Workspace require(long id) {
        return view(transactions
                .onMain(() -> store.find(id))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-workspace"))));
    }

    private Workspace view(WorkspaceRow row) {
        long id = requireNonNull(row.id);
        return new Workspace(id, row.name, row.linkQuota, quotas.of(id), row.requireSecondFactor, row.createdAt);
    }
}
