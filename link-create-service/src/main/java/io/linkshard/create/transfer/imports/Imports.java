package io.linkshard.create.transfer.imports;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the API and the console do with imports. Options are those of the API's query, by name. */
@Component
public final class Imports {
    private final ImportStarter starter;
    private final ContinuedImports continued;
    private final UploadStore uploads;
    private final ImportStore store;
    private final ImportSettings settings;
    private final Clock clock;
    private final AuditLog audit;

    private interface UploadSource {
        Upload open() throws IOException;
    }

    private interface UploadTask<T> {
        T of(Upload upload) throws IOException;
    }

    Imports(
            ImportStarter starter,
            ContinuedImports continued,
            UploadStore uploads,
            ImportStore store,
            ImportSettings settings,
            Clock clock,
            AuditLog audit) {
        this.audit = audit;
        this.starter = starter;
        this.continued = continued;
        this.uploads = uploads;
        this.store = store;
        this.settings = settings;
        this.clock = clock;
    }

    /** Keeps the request's file for a day, to be inspected and started by the id returned. */
    public long upload(Caller caller, HttpServletRequest request) {
        return withUpload(
                caller, () -> Upload.from(request, settings), upload -> uploads.save(caller.workspaceId(), upload));
    }

    /** The options that an upload has if it continues this import. */
    public Map<String, String> optionsToContinue(Caller caller, long uploadId, String importId) {
        return withUpload(
                caller,
                () -> uploads.fetch(caller.workspaceId(), uploadId),
                upload -> continued.withEarlierOptions(caller, upload, Map.of("continues", importId)));
    }

    public ImportPreview preview(Caller caller, long uploadId, Map<String, String> options) {
        return withUpload(
                caller,
                () -> uploads.fetch(caller.workspaceId(), uploadId),
                upload -> starter.preview(caller, upload, optionsOf(caller, upload, options)));
    }

    public ImportView start(Caller caller, long uploadId, Map<String, String> options) {
        return withUpload(
                caller,
                () -> uploads.fetch(caller.workspaceId(), uploadId),
                upload -> get(caller, starter.start(caller, upload, optionsOf(caller, upload, options), null)));
    }

    /** The file and its options in one request. */
    ImportPreview preview(Caller caller, HttpServletRequest request) {
        return withUpload(
                caller,
                () -> Upload.from(request, settings),
                upload -> starter.preview(caller, upload, optionsOf(caller, upload, upload.options)));
    }

    ImportView start(Caller caller, HttpServletRequest request, @Nullable String idempotencyKey) {
        return withUpload(
                caller,
                () -> Upload.from(request, settings),
                upload -> get(
                        caller,
                        starter.start(caller, upload, optionsOf(caller, upload, upload.options), idempotencyKey)));
    }

    public ImportView get(Caller caller, long id) {
        Import job = require(caller, id);
        return job.view(job.failed() == 0 ? List.of() : store.errors(id), clock.instant());
    }

    /** The import stops after the batch under way. The links made so far stay. */
    public ImportView cancel(Caller caller, long id) {
        store.askToCancel(require(caller.require(Role.EDITOR), id).id());
        return get(caller, id);
    }

    /** Erases the import's stored rows, result and errors. Its links and its counts stay. */
    public void delete(Caller caller, long id) {
        Import job = require(caller.require(Role.EDITOR), id);
        if (job.state() == Import.State.RUNNING) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("imports.cancel-first"));
        }
        if (job.eraseAt() != null) {
            audit.record(caller, "import.deleted", id);
            store.eraseNow(id);
        }
    }

    /** Newest first. */
    public Page<ImportView> list(Caller caller, @Nullable String cursor, @Nullable Integer limit) {
        int size = Page.limit(limit);
        if (cursor != null && !cursor.matches("\\d{0,18}")) {
            throw Page.badCursor();
        }
        long before = cursor == null || cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor);
        List<Import> found = store.before(caller.workspaceId(), before, size + 1);
        return new Page<>(
                found.stream()
                        .limit(size)
                        .map(job -> job.view(List.of(), clock.instant()))
                        .toList(),
                found.size() > size ? Long.toString(found.get(size - 1).id()) : null);
    }

    /** For editors only: the rows hold whatever the uploader's file did, passwords included. */
    public void sendResult(Caller caller, long id, TableFormat format, HttpServletResponse response) {
        Import job = require(caller.require(Role.EDITOR), id);
        if (job.state() == Import.State.RUNNING) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("imports.still-running"));
        }
        if (!job.hasResult(clock.instant())) {
            throw new ApiException(ErrorType.NOT_FOUND, Message.of("imports.result-erased"));
        }
        String name = job.name() == null ? "import-" + id : job.name().replaceFirst("\\.\\w{1,4}$", "");
        ResultFile.write(
                job.plan(),
                job.linkRows(),
                first -> store.batch(id, first),
                format.download(response, name + "-result", !job.plan().header().isEmpty()));
    }

    private ImportOptions optionsOf(Caller caller, Upload upload, Map<String, String> given) throws IOException {
        return ImportOptions.of(continued.withEarlierOptions(caller, upload, given));
    }

    private Import require(Caller caller, long id) {
        return store.find(id)
                .filter(job -> job.workspaceId() == caller.workspaceId())
                .orElseThrow(() -> ApiException.notFound(Message.of("imports.no-such-import")));
    }

    private static <T> T withUpload(Caller caller, UploadSource source, UploadTask<T> task) {
        caller.require(Role.EDITOR);
        try (Upload upload = source.open()) {
            return task.of(upload);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
