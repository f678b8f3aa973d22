package io.linkshard.create.link.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.text.Normalizer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Lists, makes, changes and deletes groups, for the API and the console. It checks the caller's role itself. */
@Component
public final class GroupEditor {
    private final GroupStore store;
    private final Groups groups;
    private final Domains domains;
    private final Transactions transactions;
    private final AuditLog audit;

    GroupEditor(GroupStore store, Groups groups, Domains domains, Transactions transactions, AuditLog audit) {
        this.audit = audit;
        this.store = store;
        this.groups = groups;
        this.domains = domains;
        this.transactions = transactions;
    }

    /** By name. */
    public Page<GroupView> list(Caller caller, @Nullable String cursor, int limit) {
        groups.obtain(caller.workspaceId(), Group.DEFAULT);
        List<GroupView> views = store.after(caller.workspaceId(), decodeCursor(cursor), limit + 1).stream()
                .map(this::view)
                .toList();
        if (views.size() <= limit) {
            return new Page<>(views, null);
        }
        byte[] last = views.get(limit - 1).name().getBytes(UTF_8);
        return new Page<>(
                views.subList(0, limit), Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }

    /** @param group its id, or its name unless that is all digits */
    public GroupView read(Caller caller, String group) {
        return view(require(caller, group));
    }

    public GroupView create(Caller caller, Input<NewGroup> input) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        String name = input.parse("name", input.unchecked().name(), GroupEditor::name);
        Integer domainId = input.parse("domain", input.unchecked().domain(), host -> domainId(workspaceId, host));
        NewGroup request = input.valid();
        Group group =
                new Group(0, workspaceId, name, domainId, request.strategy(), request.length(), request.alphabet());
        groups.obtain(workspaceId, Group.DEFAULT);
        return write(() -> store.insert(group));
    }

    public GroupView edit(Caller caller, String idOrName, Input<GroupPatch> input) {
        Group group = require(caller.require(Role.EDITOR), idOrName);
        String name = input.parse("name", input.unchecked().name(), GroupEditor::name);
        Integer domainId =
                input.parse("domain", input.unchecked().domain(), host -> domainId(caller.workspaceId(), host));
        GroupPatch patch = input.valid();
        GroupStore.Changes changes = new GroupStore.Changes();
        if (name != null) {
            if (Group.DEFAULT.equals(group.name()) && !Group.DEFAULT.equals(name)) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("group.rename-default"));
            }
            changes.name(name);
        }
        if (input.has("domain")) {
            changes.domainId(domainId);
        }
        if (input.has("strategy")) {
            changes.strategy(patch.strategy());
        }
        if (input.has("alphabet")) {
            changes.alphabet(patch.alphabet());
        }
        if (input.has("length")) {
            changes.codeLength(patch.length());
        }
        return write(() -> {
            store.update(group.id(), changes);
            return require(caller, store.byId(group.id()));
        });
    }

    /** No link is rewritten: a group without a name counts as part of the default group. */
    public void delete(Caller caller, String group) {
        Group found = require(caller.require(Role.EDITOR), group);
        if (Group.DEFAULT.equals(found.name())) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("group.delete-default"));
        }
        transactions.onMain(() -> {
            store.delete(found.id());
            audit.record(caller, "group.deleted", requireNonNull(found.name()));
            return found;
        });
        groups.invalidateAll();
    }

    /** For each workspace, how many of its groups have this domain as their default. */
    public Map<Long, Integer> countByWorkspace(Caller admin, int domainId) {
        admin.requireAdmin();
        return store.onDomain(domainId).stream()
                .collect(Collectors.toMap(Group::workspaceId, group -> 1, Integer::sum));
    }

    private Group require(Caller caller, String idOrName) {
        groups.obtain(caller.workspaceId(), Group.DEFAULT);
        return require(
                caller,
                idOrName.matches("\\d{1,18}")
                        ? store.byId(Long.parseLong(idOrName))
                        : store.byName(caller.workspaceId(), Normalizer.normalize(idOrName, Normalizer.Form.NFC)));
    }

    private static Group require(Caller caller, Optional<Group> found) {
        return found.filter(group -> group.workspaceId() == caller.workspaceId() && group.name() != null)
                .orElseThrow(() -> ApiException.notFound(Message.of("group.no-such-group")));
    }

    private static String name(String typed) {
        return Labels.of(typed, Group.MAX_NAME);
    }

    private int domainId(long workspaceId, String host) {
        return domains.byHost(host)
                .filter(domain -> domain.takesLinksOf(workspaceId))
                .orElseThrow(() -> new InvalidValueException(Message.of("domain.not-in-workspace")))
                .id();
    }

    private GroupView write(Supplier<Group> work) {
        try {
            Group written = transactions.onMain(work);
            groups.invalidateAll();
            return view(written);
        } catch (DuplicateKeyException e) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("group.name-taken"),
                    List.of(new Problem.FieldError("name", Message.of("input.taken"))));
        }
    }

    private GroupView view(Group group) {
        return new GroupView(
                group.id(),
                requireNonNull(group.name()),
                group.domainId() == null ? null : domains.byId(group.domainId()).host(),
                group.strategy() == null ? null : group.strategy().name().toLowerCase(Locale.ROOT),
                group.codeLength(),
                group.alphabet() == null ? null : group.alphabet().name().toLowerCase(Locale.ROOT));
    }

    private static String decodeCursor(@Nullable String cursor) {
        try {
            return cursor == null ? "" : new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Page.badCursor();
        }
    }
}
