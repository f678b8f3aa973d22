package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Workspaces, as their members and as administrators see them. */
@Component
public final class Workspaces {
    private final WorkspaceMapper mapper;
    private final UserMapper users;
    private final LinkQuotas quotas;
    private final Transactions transactions;
    private final Clock clock;

    Workspaces(WorkspaceMapper mapper, UserMapper users, LinkQuotas quotas, Transactions transactions, Clock clock) {
        this.mapper = mapper;
        this.users = users;
        this.quotas = quotas;
        this.transactions = transactions;
        this.clock = clock;
    }

    public Workspace current(Caller caller) {
        return require(caller.workspaceId());
    }

    /** Every workspace of the caller's user, oldest first. A key is told only of its own. */
    public List<Membership> memberships(Caller caller) {
        return transactions.onMain(() -> mapper.memberships(caller.userId())).stream()
                .filter(membership -> caller.keyId() == null || membership.workspaceId() == caller.workspaceId())
                .toList();
    }

    /** Fields: {@code name}. */
    public Workspace rename(Caller caller, ObjectNode body) {
        caller.require(Role.OWNER);
        Fields in = new Fields(body).require("name");
        String name = in.text("name", Names::label);
        in.finish();
        transactions.onMain(() -> mapper.rename(caller.workspaceId(), requireNonNull(name)));
        return current(caller);
    }

    /** All workspaces, or those whose name begins with {@code q}. */
    public Page<Workspace> list(Caller caller, @Nullable String q, Keyset from) {
        caller.requireAdmin();
        List<WorkspaceMapper.Row> rows =
                transactions.onMain(() -> mapper.list(Names.startingWith(q), from.afterId(), from.rows()));
        return from.page(rows.stream().map(this::view).toList(), Workspace::id);
    }

    public Workspace get(Caller caller, long id) {
        caller.requireAdmin();
        return require(id);
    }

    /** Fields: {@code name}, and {@code owner}, a username. */
    public Workspace create(Caller caller, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body).require("name").require("owner");
        String name = in.text("name", Names::label);
        User owner = in.text("owner", this::user);
        in.finish();
        return require(transactions.onMain(
                () -> found(requireNonNull(name), requireNonNull(owner).id())));
    }

    /** Fields: {@code name}, {@code linkQuota}. Only those that are given are written. */
    public Workspace update(Caller caller, long id, ObjectNode body) {
        return update(caller, id, body, null);
    }

    /** Also adds the user as an owner. Either all is saved or nothing. */
    public Workspace update(Caller caller, long id, ObjectNode body, @Nullable String newOwner) {
        get(caller, id);
        Fields in = new Fields(newOwner == null ? body : body.deepCopy().put("username", newOwner));
        String name = in.has("name") ? in.require("name").text("name", Names::label) : null;
        Long quota = in.number("linkQuota", 0, 1_000_000_000_000L);
        User owner = newOwner == null ? null : in.text("username", this::user);
        in.finish();
        transactions.onMain(() -> {
            if (name != null) {
                mapper.rename(id, name);
            }
            if (in.has("linkQuota")) {
                mapper.setQuota(id, quota);
            }
            return owner == null ? id : addMember(id, owner, Role.OWNER);
        });
        quotas.forget();
        return require(id);
    }

    /** Within a transaction. */
    Member addMember(long workspaceId, User user, Role role) {
        try {
            mapper.addMember(workspaceId, user.id(), role);
            return new Member(user.id(), user.username(), role);
        } catch (DuplicateKeyException e) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("account.already-member-detail", user.username()),
                    List.of(new Problem.FieldError("username", Message.of("account.already-member"))));
        }
    }

    /** Within a transaction. Returns the new workspace's id. */
    long found(String name, long ownerId) {
        NewId id = new NewId();
        mapper.insert(id, name, clock.instant());
        mapper.addMember(id.value, ownerId, Role.OWNER);
        return id.value;
    }

    /** Reads a field that names a user. */
    User user(String username) {
        String folded = Names.fold(Names.username(username));
        return transactions
                .onMain(() -> users.byName(folded))
                .orElseThrow(() -> new InvalidValueException(Message.of("account.not-a-user")));
    }

    private Workspace require(long id) {
        return view(transactions
                .onMain(() -> mapper.byId(id))
                .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-workspace"))));
    }

    private Workspace view(WorkspaceMapper.Row row) {
        return new Workspace(row.id(), row.name(), row.linkQuota(), quotas.of(row.id()), row.createdAt());
    }
}
