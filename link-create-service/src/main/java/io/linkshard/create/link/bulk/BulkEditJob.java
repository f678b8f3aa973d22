package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.platform.problem.Problems;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Works through the running bulk edits, a page of each in turn, so that no workspace waits for another's millions.
 *
 * <p>The cursor is stored after the page's links. A crash between the two repeats the page, which harms no link,
 * since a patch that changes nothing writes nothing. Only the counts can come out short, by part of that page.
 */
@Component
final class BulkEditJob implements Job {
    static final String NAME = "bulk-edits";

    private static final int STEP = 2_000;
    private static final Duration KEEP = Duration.ofDays(30);

    private final BulkEditTable table;
    private final LinkSearch search;
    private final LinkRequests requests;
    private final LinkEditor editor;
    private final Domains domains;
    private final Clock clock;

    BulkEditJob(
            BulkEditTable table,
            LinkSearch search,
            LinkRequests requests,
            LinkEditor editor,
            Domains domains,
            Clock clock) {
        this.table = table;
        this.search = search;
        this.requests = requests;
        this.editor = editor;
        this.domains = domains;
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
        table.forgetOlderThan(KEEP);
        for (List<Long> due = table.due(); !due.isEmpty(); due = table.due()) {
            for (long id : due) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                table.running(id).ifPresent(this::attempt);
            }
        }
    }

    /** An outage ends only this run of the job, and the next goes on from the cursor. */
    private void attempt(BulkEditTable.Running edit) {
        try {
            step(edit);
        } catch (RuntimeException e) {
            if (Outages.isOutage(e) || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            table.finish(edit.id(), "failed", Problems.explain(e).getMessage());
        }
    }

    private void step(BulkEditTable.Running edit) {
        Task task = edit.task();
        UnaryOperator<Link> change = changeOf(task);
        Page<Link> page = search.page(task.filter(), edit.cursor(), STEP);
        Set<LinkKey> changed = new HashSet<>();
        Map<LinkKey, BulkEditView.LinkError> errors = new LinkedHashMap<>();
        editor.editAll(page.items(), task.by(), link -> {
            // A link comes again if someone else edited it meanwhile, and only its last turn counts.
            LinkKey key = link.key();
            changed.remove(key);
            errors.remove(key);
            try {
                Link after = change.apply(link);
                if (!after.equals(link)) {
                    changed.add(key);
                }
                return after;
            } catch (ApiException e) {
                if (e.type() != ErrorType.INVALID_INPUT) {
                    throw e;
                }
                String host = domains.byId(key.domainId()).host();
                errors.put(
                        key,
                        new BulkEditView.LinkError(
                                key.code().value(), host, e.problem().detail()));
                return link;
            }
        });
        table.advance(edit, page.nextCursor(), page.items().size(), changed.size(), List.copyOf(errors.values()));
    }

    /** The patch is checked again at each step, so that a host which was blocked meanwhile stops the edit. */
    private UnaryOperator<Link> changeOf(Task task) {
        ObjectNode patch = task.patch();
        return patch == null
                ? link -> link.deleted(clock.instant())
                : requests.patch(task.filter().workspaceId(), patch, password -> requireNonNull(task.passwordHash()));
    }
}
