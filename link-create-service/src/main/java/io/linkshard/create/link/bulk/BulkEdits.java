package io.linkshard.create.link.bulk;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.store.UndoStore;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Starts, shows, cancels and undoes bulk edits, for the API and the console. It checks the caller's role itself. */
@Component
public final class BulkEdits {
    private static final String STARTED = "bulk_edit.started";

    private final BulkEditStore store;
    private final BulkEditRequests tasks;
    private final UndoStore undoStore;
    private final LinkEditor editor;
    private final Domains domains;
    private final JobRunStore jobs;
    private final Clock clock;
    private final AuditLog audit;
    private final Transactions transactions;

    BulkEdits(
            BulkEditStore store,
            BulkEditRequests tasks,
            UndoStore undoStore,
            LinkEditor editor,
            Domains domains,
            JobRunStore jobs,
            Clock clock,
            AuditLog audit,
            Transactions transactions) {
        this.transactions = transactions;
        this.audit = audit;
        this.store = store;
        this.tasks = tasks;
        this.undoStore = undoStore;
        this.editor = editor;
        this.domains = domains;
        this.jobs = jobs;
        this.clock = clock;
    }

    public BulkEditView start(Caller caller, Input<NewBulkEdit> input) {
        BulkEditTask task = tasks.read(caller.require(Role.EDITOR).workspaceId(), Origin.of(caller, "bulk"), input);
        // The names alone: a filter's or a field's value may be a person's.
        Map<String, ?> details = Map.of(
                "kind", task.patch() == null ? "delete" : "edit",
                "filters", List.copyOf(input.json().path("filter").propertyNames()),
                "fields", List.copyOf(input.json().path("patch").propertyNames()));
        long id = insert(caller, task, details);
        jobs.request(BulkEditJob.NAME);
        return get(caller, id);
    }

    /** Changes a page of the caller's links at once, as a bulk edit that has finished and can be undone. */
    public BulkEditView applyTo(Caller caller, List<Link> links, UnaryOperator<Link> change) {
        return applyNow(caller, links, false, change);
    }

    /** As {@link #applyTo}. */
    public BulkEditView delete(Caller caller, List<Link> links) {
        return applyNow(caller, links, true, link -> link.deleted(clock.instant()));
    }

    private BulkEditView applyNow(Caller caller, List<Link> links, boolean delete, UnaryOperator<Link> change) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        BulkEditStore.Progress edit =
                store.insertFinished(BulkEditTask.ofPicked(workspaceId, Origin.of(caller, "console"), delete));
        audit.record(caller, STARTED, edit.id(), Map.of("kind", delete ? "delete" : "edit", "links", links.size()));
        BulkEditStep step = new BulkEditStep(edit, editor, domains);
        step.applyWherePossible(links, link -> link.deletedAt() == null ? change.apply(link) : link);
        store.advance(edit, step, null, 0);
        return get(caller, edit.id());
    }

    /** Starts the bulk edit that reverses this one, which is cancelled first if it still runs. */
    public BulkEditView undo(Caller caller, long id) {
        BulkEditView edit = get(caller.require(Role.EDITOR), id);
        if (undoStore.count(id) < edit.changed()) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("bulk.too-old-to-undo"));
        }
        store.finish(id, "cancelled", null);
        return store.runningUndoOf(caller.workspaceId(), id).orElseGet(() -> {
            long undo = insert(
                    caller,
                    BulkEditTask.undoing(caller.workspaceId(), id, Origin.of(caller, "bulk")),
                    Map.of("kind", "undo", "undoes", id));
            jobs.request(BulkEditJob.NAME);
            return get(caller, undo);
        });
    }

    private long insert(Caller caller, BulkEditTask task, Map<String, ?> details) {
        return transactions.onMain(() -> {
            long id = store.insert(task);
            audit.record(caller, STARTED, id, details);
            return id;
        });
    }

    public BulkEditView get(Caller caller, long id) {
        return store.find(caller.workspaceId(), id)
                .orElseThrow(() -> ApiException.notFound(Message.of("bulk.no-such-edit")));
    }

    /** Newest first. */
    public Page<BulkEditView> list(Caller caller, @Nullable String cursor, int limit) {
        if (cursor != null && !cursor.matches("\\d{0,18}")) {
            throw Page.badCursor();
        }
        long before = cursor == null || cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor);
        List<BulkEditView> edits = store.before(caller.workspaceId(), before, limit + 1);
        return edits.size() > limit
                ? new Page<>(
                        edits.subList(0, limit),
                        Long.toString(edits.get(limit - 1).id()))
                : new Page<>(edits, null);
    }

    /** The step under way is finished, and what has been changed stays changed. */
    public BulkEditView cancel(Caller caller, long id) {
        store.finish(get(caller.require(Role.EDITOR), id).id(), "cancelled", null);
        return get(caller, id);
    }
}
