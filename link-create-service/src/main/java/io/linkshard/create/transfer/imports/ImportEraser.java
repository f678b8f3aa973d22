package io.linkshard.create.transfer.imports;

import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Erases a person from the files that a workspace has imported or uploaded. Counts stay. */
@Component
public final class ImportEraser {
    private static final int IMPORTS_PER_QUERY = 50;

    private final ImportStore imports;
    private final ImportTraceStore traces;
    private final UploadStore uploads;
    private final ImportSettings settings;

    ImportEraser(ImportStore imports, ImportTraceStore traces, UploadStore uploads, ImportSettings settings) {
        this.imports = imports;
        this.traces = traces;
        this.uploads = uploads;
        this.settings = settings;
    }

    /** Whether an import that was started by then may still make links. */
    public boolean anyRunning(long workspaceId, Instant startedBy) {
        return traces.anyRunning(workspaceId, startedBy);
    }

    /**
     * @param startedBy later imports are left alone: their sender has given the person anew
     * @param shortUrls of the person's links
     */
    public void erase(long workspaceId, Instant startedBy, ErasedId id, Set<String> shortUrls) {
        long before = Long.MAX_VALUE;
        List<Import> some;
        do {
            some = imports.before(workspaceId, before, IMPORTS_PER_QUERY);
            for (Import job : some) {
                before = job.id();
                if (!job.createdAt().isAfter(startedBy)) {
                    traces.rewritePlan(job, id::removeFrom);
                    traces.firstRows(job.id()).forEach(first -> eraseRows(job, first, id, shortUrls));
                }
            }
        } while (some.size() == IMPORTS_PER_QUERY);
        for (long upload : uploads.ids(workspaceId)) {
            if (mayHold(workspaceId, upload, id)) {
                uploads.erase(upload);
            }
        }
    }

    /** The person's rows are emptied. In other rows, only the id goes. */
    private void eraseRows(Import job, int firstRow, ErasedId id, Set<String> shortUrls) {
        ImportStore.Batch batch = traces.batch(job.id(), firstRow);
        Integer idColumn = job.plan().columns().get(ImportField.EXTERNAL_ID);
        List<SheetRow> rows = new ArrayList<>(batch.rows());
        List<RowResult> results = new ArrayList<>(batch.results());
        List<Integer> changed = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            SheetRow row = rows.get(i);
            RowResult result = results.isEmpty() ? null : results.get(i);
            boolean theirs = (result != null && result.shortUrls().stream().anyMatch(shortUrls::contains))
                    || (idColumn != null
                            ? isId(row.text(idColumn), id)
                            : row.cells().stream().anyMatch(cell -> isId(cell, id) && id.isNamedIn(cell)));
            if (theirs || names(row, id)) {
                rows.set(i, theirs ? new SheetRow(row.number(), List.of(), Map.of(), row.room()) : without(id, row));
                changed.add(row.number());
                if (result != null) {
                    // An error quotes cells. An emptied row has none, so that importing the result again skips it.
                    Message error = theirs || result.error() == null ? null : Message.of("imports.error-erased");
                    results.set(
                            i,
                            new RowResult(
                                    result.row(),
                                    result.created(),
                                    result.existing(),
                                    theirs ? List.of() : result.shortUrls(),
                                    error));
                }
            }
        }
        if (!changed.isEmpty()) {
            traces.replace(
                    job.id(),
                    firstRow,
                    new ImportStore.Batch(rows, results),
                    changed,
                    Message.of("imports.error-erased"));
        }
    }

    /** An upload is kept as it came and cannot be edited, so one that has the id, or cannot be read, goes whole. */
    private boolean mayHold(long workspaceId, long uploadId, ErasedId id) {
        try (Upload upload = uploads.fetch(workspaceId, uploadId);
                Sheet sheet = Sheet.open(
                        upload.file,
                        new Sheet.Hints(null, null, null),
                        KnownHeadings::known,
                        settings.maxSize().toBytes())) {
            AtomicBoolean found = new AtomicBoolean(
                    id.isNamedIn(upload.name) || sheet.format().sheets().size() > 1);
            sheet.read(row -> {
                if (names(row, id) || row.cells().stream().anyMatch(cell -> isId(cell, id))) {
                    found.set(true);
                }
                return !found.get();
            });
            return found.get();
        } catch (ApiException e) {
            if (Outages.isOutage(e)) {
                throw e;
            }
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As an import reads the cell. */
    private static boolean isId(String cell, ErasedId id) {
        return cell.equals(id.value())
                || Normalizer.normalize(CellValues.trim(cell), Normalizer.Form.NFC)
                        .equals(id.value());
    }

    private static boolean names(SheetRow row, ErasedId id) {
        return Stream.concat(row.cells().stream(), row.links().values().stream())
                .anyMatch(id::isNamedIn);
    }

    private static SheetRow without(ErasedId id, SheetRow row) {
        Map<Integer, String> links = new HashMap<>(row.links());
        links.replaceAll((column, target) -> id.removeFrom(target));
        return new SheetRow(
                row.number(), row.cells().stream().map(id::removeFrom).toList(), links, row.room());
    }
}
