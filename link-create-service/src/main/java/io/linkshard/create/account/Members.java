package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Who belongs to a workspace. Every workspace keeps an owner, and every user a workspace. */
@Component
public final class Members {
    private final WorkspaceMapper mapper;
    private final Workspaces workspaces;
    private final KeyMapper keys;
    private final KeyCheck check;
    private final Transactions transactions;
    private final Clock clock;

    Members(
            WorkspaceMapper mapper,
            Workspaces workspaces,
            KeyMapper keys,
            KeyCheck check,
            Transactions transactions,
            Clock clock) {
        this.mapper = mapper;
        this.workspaces = workspaces;
        this.keys = keys;
        this.check = check;
        this.transactions = transactions;
        this.clock = clock;
    }

    public Page<Member> list(Caller caller, Keyset from) {
        return from.page(
                transactions.onMain(() -> mapper.members(caller.workspaceId(), from.afterId(), from.rows())),
                Member::userId);
    }

    /** Fields: {@code username}, {@code role}. */
    public Member add(Caller caller, ObjectNode body) {
        return add(caller.require(Role.OWNER).workspaceId(), body);
    }

    /** As {@link #add}, for an administrator: the way into a workspace whose owners have gone. */
    public Member addTo(Caller caller, long workspaceId, ObjectNode body) {
        return add(workspaces.get(caller, workspaceId).id(), body);
    }

    /** Fields: {@code role}. */
    public Member update(Caller caller, String username, ObjectNode body) {
        caller.require(Role.OWNER);
        Fields in = new Fields(body).require("role");
        Role role = in.choice("role", Role.class);
        in.finish();
        return change(caller, username, member -> {
            mapper.setRole(caller.workspaceId(), member.userId(), requireNonNull(role));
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
            mapper.removeMember(caller.workspaceId(), member.userId());
            keys.revokeAll(caller.workspaceId(), member.userId(), clock.instant());
            if (mapper.memberships(member.userId()).isEmpty()) {
                workspaces.found(member.username(), member.userId());
            }
            return member;
        });
    }

    private Member add(long workspaceId, ObjectNode body) {
        Fields in = new Fields(body).require("username");
        User named = in.text("username", workspaces::user);
        Role role = requireNonNullElse(in.choice("role", Role.class), Role.EDITOR);
        in.finish();
        return transactions.onMain(() -> workspaces.addMember(workspaceId, requireNonNull(named), role));
    }

    private Member change(Caller caller, String username, UnaryOperator<Member> change) {
        Member changed = transactions.onMain(() -> {
            mapper.lock(caller.workspaceId());
            Member after = change.apply(mapper.member(caller.workspaceId(), Names.fold(username))
                    .orElseThrow(() -> ApiException.notFound(Message.of("account.no-such-member"))));
            if (mapper.owners(caller.workspaceId()) == 0) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("account.last-owner"));
            }
            return after;
        });
        check.changed();
        return changed;
    }
}
