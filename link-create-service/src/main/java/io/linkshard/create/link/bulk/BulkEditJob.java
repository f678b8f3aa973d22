package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.workspace.EditorCheck;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.UndoStore;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.platform.problem.Problems;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Works through the running bulk edits, a step of each in turn, so that no workspace waits for another's millions.
 *
 * <p>The cursor is stored after the step's links. A crash between the two repeats the step, which harms no link,
 * since a change that changes nothing writes nothing.
 */
@Component
final class BulkEditJob implements Job {
    static final String NAME = "bulk-edits";
    private static final int LINKS_A_STEP = 2_000;
    private static final int EXPIRED_A_RUN = 100;
    private static final Duration MIN_RETENTION = Duration.ofDays(30);

    private final BulkEditStore store;
    private final UndoStore undoStore;
    private final Undoer undoer;
    private final LinkSearch search;
    private final BulkEditRequests requests;
    private final LinkEditor editor;
    private final EditorCheck editorCheck;
    private final Domains domains;
    private final Duration retention;
    private final Clock clock;

    BulkEditJob(
            BulkEditStore store,
            UndoStore undoStore,
            Undoer undoer,
            LinkSearch search,
            BulkEditRequests requests,
            LinkEditor editor,
            EditorCheck editorCheck,
            Domains domains,
            LifecycleSettings lifecycle,
            Clock clock) {
        this.store = store;
        this.undoStore = undoStore;
        this.undoer = undoer;
        this.search = search;
        this.requests = requests;
        this.editor = editor;
        this.editorCheck = editorCheck;
        this.domains = domains;
        this.retention = Collections.max(List.of(lifecycle.retention(), MIN_RETENTION));
        this.clock = clock;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run(boolean requested) {
        Map<Long, RuntimeException> stalled = new HashMap<>();
        for (List<Long> due = store.due(); !stalled.keySet().containsAll(due); due = store.due()) {
            for (long id : due) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                try {
                    if (!stalled.containsKey(id)) {
                        store.running(id).ifPresent(this::attempt);
                    }
                } catch (RuntimeException e) {
                    // Other workspaces' edits may not need the server that is down.
                    stalled.put(id, e);
                }
            }
        }
        if (!stalled.isEmpty()) {
            throw stalled.values().iterator().next();
        }
        for (long id : store.finishedBefore(clock.instant().minus(retention), EXPIRED_A_RUN)) {
            undoStore.delete(id);
            store.delete(id);
        }
    }

    /** An outage holds the edit up until the next run of the job, which goes on from the cursor. */
    private void attempt(BulkEditStore.Progress edit) {
        try {
            editorCheck.require(edit.task().workspaceId(), edit.task().by().userId());
            BulkEditStep step = new BulkEditStep(edit, editor, domains);
            String cursor = edit.task().undoes() != null ? undoer.step(edit, LINKS_A_STEP, step) : editPage(edit, step);
            store.advance(edit, step, cursor, cursor == null ? undoStore.count(edit.id()) : 0);
        } catch (RuntimeException e) {
            if (Outages.isOutage(e) || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            store.finish(edit.id(), "failed", Problems.explain(e).detail());
        }
    }

    /** Returns the next cursor, or null at the end. */
    private @Nullable String editPage(BulkEditStore.Progress edit, BulkEditStep step) {
        LinkFilter filter = edit.task().filter();
        UnaryOperator<Link> change = changeOf(edit.task());
        Page<Link> page = search.page(filter, edit.cursor(), LINKS_A_STEP);
        Map<LinkKey, Long> versionsFound = page.items().stream().collect(Collectors.toMap(Link::key, Link::version));
        step.apply(
                page.items(),
                link -> Objects.equals(versionsFound.get(link.key()), link.version())
                                || search.stillMatches(filter, link)
                        ? change.apply(link)
                        : link);
        return page.nextCursor();
    }

    /** The patch is checked again at each step, so that a host which was blocked meanwhile stops the edit. */
    private UnaryOperator<Link> changeOf(BulkEditTask task) {
        ObjectNode patch = task.patch();
        return patch == null
                ? link -> link.deleted(clock.instant())
                : requests.change(task.workspaceId(), patch, password -> requireNonNull(task.passwordHash()));
    }
}
