package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.platform.message.Message;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An import as MySQL has it.
 *
 * @param seed the same for every import of the same rows with the same options in the workspace
 * @param nextRow the index of the first row that has no result yet
 * @param faults failed attempts at the next batch, outages aside
 */
record Import(
        long id,
        long workspaceId,
        State state,
        @Nullable String name,
        RequestId seed,
        boolean dryRun,
        ImportPlan plan,
        Origin origin,
        int rows,
        int nextRow,
        int created,
        int existing,
        int failed,
        int clicksAdded,
        int clicksExisting,
        boolean cancelAsked,
        int faults,
        @Nullable Message failure,
        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nullable Instant eraseAt) {

    enum State {
        /** Its batches are still being written; nobody sees it yet. */
        STORING,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The id by which the filter {@code import} finds this import's links. */
    long campaign() {
        return requireNonNullElse(plan.campaign(), id);
    }

    /** The rows after these are clicks. */
    int linkRows() {
        return requireNonNullElse(plan.firstClick(), rows);
    }

    boolean hasResult(Instant now) {
        return eraseAt != null && now.isBefore(eraseAt);
    }

    EventOutbox.Event finishedEvent() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("id", id);
        if (name != null) {
            data.put("name", name);
        }
        data.put("state", state.key());
        data.put("rows", linkRows());
        data.put("created", created);
        data.put("existing", existing);
        data.put("failed", failed);
        data.put("campaign", campaign());
        return new EventOutbox.Event(
                EventOutbox.IMPORT_FINISHED, workspaceId, id + " " + createdAt, requireNonNull(finishedAt), null, data);
    }

    ImportView view(List<ImportView.RowError> errors, Instant now) {
        return new ImportView(
                id,
                name,
                state.key(),
                dryRun,
                plan.personal(),
                linkRows(),
                Math.min(nextRow, linkRows()),
                created,
                existing,
                failed,
                errors,
                failure,
                plan.describeColumns(),
                plan.notes(),
                hasResult(now),
                createdAt,
                finishedAt,
                campaign(),
                plan.firstClick() == null ? null : history());
    }

    private ImportView.History history() {
        int skipped = Math.max(0, nextRow - linkRows()) - clicksAdded - clicksExisting;
        return new ImportView.History(rows - linkRows(), clicksAdded, clicksExisting, skipped);
    }
}
