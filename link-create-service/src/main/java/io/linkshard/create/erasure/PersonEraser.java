package io.linkshard.create.erasure;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.clickhouse.ClickArchive;
import io.linkshard.create.analytics.conversion.ConversionEraser;
import io.linkshard.create.analytics.store.ClickEraser;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.ValueRenaming;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.bulk.BulkEditTraceStore;
import io.linkshard.create.link.edit.LinkEraser;
import io.linkshard.create.link.idempotency.StoredAnswerStore;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.transfer.imports.ImportEraser;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * The steps of an erasure. Each is safe to repeat, so after a crash the job begins the step again.
 *
 * <ol>
 *   <li>Once earlier imports and bulk edits have ended, note which links are the person's.
 *   <li>Take the person out of those links. No new click names them from then on.
 *   <li>Once the earlier clicks have been counted, take the person out of all else, and forget the id.
 * </ol>
 */
@Component
final class PersonEraser {
    /** Longer than redirect nodes take to hear of an edit. */
    private static final Duration PROPAGATION = Duration.ofSeconds(2);

    private final ErasureStore store;
    private final LinkEraser links;
    private final BulkEditTraceStore bulkEdits;
    private final StoredAnswerStore answers;
    private final ImportEraser imports;
    private final ClickProgressStore progress;
    private final ClickEraser clicks;
    private final ClickArchive archive;
    private final ConversionEraser conversions;
    private final EventOutbox events;
    private final Domains domains;

    PersonEraser(
            ErasureStore store,
            LinkEraser links,
            BulkEditTraceStore bulkEdits,
            StoredAnswerStore answers,
            ImportEraser imports,
            ClickProgressStore progress,
            ClickEraser clicks,
            ClickArchive archive,
            ConversionEraser conversions,
            EventOutbox events,
            Domains domains) {
        this.store = store;
        this.links = links;
        this.bulkEdits = bulkEdits;
        this.answers = answers;
        this.imports = imports;
        this.progress = progress;
        this.clicks = clicks;
        this.archive = archive;
        this.conversions = conversions;
        this.events = events;
        this.domains = domains;
    }

    /** Returns whether the erasure has finished. */
    boolean advance(ErasureStore.Task task) {
        long workspaceId = task.workspaceId();
        ErasedId person = task.person();
        if (!task.linksFound()) {
            if (imports.anyRunning(workspaceId, task.createdAt())
                    || bulkEdits.anyRunning(workspaceId, task.createdAt())) {
                return false;
            }
            links.find(workspaceId, person, found -> store.addLinks(task.id(), found));
            store.markLinksFound(task.id());
        }
        List<LinkKey> keys = store.links(task.id());
        if (task.linksErasedAt() == null) {
            Origin by = new Origin(task.userId(), null, Origin.ERASURE, null, null, null);
            keys.forEach(key -> links.erase(key, person, by));
            store.markLinksErased(task.id());
            return false;
        }
        Instant lastNamed = task.linksErasedAt().plus(PROPAGATION);
        if (!progress.isCounted(keys, lastNamed) || !archive.isCopied(keys, lastNamed)) {
            return false;
        }
        ValueRenaming renaming = clicks.personalValues(workspaceId, keys, person);
        // The click log before conversions, which copy their values from it.
        archive.rewrite(workspaceId, keys, link -> clicks.eraseFromLog(List.of(link), renaming));
        conversions.erase(workspaceId, keys, person, renaming);
        clicks.eraseFromSums(workspaceId, keys, renaming);
        imports.erase(
                workspaceId,
                task.createdAt(),
                person,
                keys.stream().map(domains::shortUrl).collect(Collectors.toSet()));
        bulkEdits.erase(workspaceId, person);
        answers.erase(workspaceId, person);
        events.erase(workspaceId, person.value(), keys);
        // A step that is interrupted may have returned early.
        if (Thread.currentThread().isInterrupted()) {
            return false;
        }
        store.finish(task.id());
        return true;
    }
}
