package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Imports with their rows, results and errors, on the main server. */
@Component
final class ImportStore {
    private static final int ERRORS_KEPT = 1_000;
    /** After this, an import that is still being stored was left behind by a crash. */
    private static final Duration STORING_LIMIT = Duration.ofDays(1);

    private static final String STORING = Import.State.STORING.key();
    private static final String RUNNING = Import.State.RUNNING.key();

    private final ImportMapper mapper;
    private final Transactions transactions;
    private final Servers servers;
    private final ImportSettings settings;
    private final EventOutbox events;
    private final Clock clock;

    /** @param results empty until the batch is done */
    record Batch(List<SheetRow> rows, List<RowResult> results) {}

    record Waiting(long id, long workspaceId) {}

    ImportStore(
            ImportMapper mapper,
            Transactions transactions,
            Servers servers,
            ImportSettings settings,
            EventOutbox events,
            Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.servers = servers;
        this.settings = settings;
        this.events = events;
        this.clock = clock;
    }

    /** The import starts only when all of its batches are there. */
    long add(
            Caller caller,
            @Nullable String name,
            RequestId seed,
            byte @Nullable [] retryKey,
            boolean dryRun,
            ImportPlan plan,
            int rows,
            StagedBatches batches)
            throws IOException {
        ImportRow row = new ImportRow();
        row.workspaceId = caller.workspaceId();
        row.state = STORING;
        row.name = name;
        row.seed = seed.bytes();
        row.retryKey = retryKey;
        row.dryRun = dryRun;
        row.plan = plan.toJson();
        row.origin = Json.MAPPER.writeValueAsString(Origin.of(caller, "import"));
        row.totalRows = rows;
        row.createdAt = clock.instant();
        row.eraseAt = row.createdAt.plus(STORING_LIMIT);
        mapper().insert(row);
        long id = requireNonNull(row.id);
        batches.forEach((firstRow, content) -> jdbc().update(
                        "INSERT INTO import_batch (import_id, first_row, content) VALUES (?, ?, ?)",
                        id,
                        firstRow,
                        content));
        mapper().update(change(id).set("state", RUNNING).set("erase_at", null));
        return id;
    }

    Optional<Import> find(long id) {
        return first(visible().eq("id", id));
    }

    Optional<Import> withRetryKey(byte[] retryKey) {
        return first(visible().eq("retry_key", retryKey));
    }

    Optional<Import> runningWithSeed(RequestId seed, boolean dryRun) {
        return first(running().eq("seed", seed.bytes()).eq("dry_run", dryRun).eq("cancel_asked", false));
    }

    /** Whether links were made from these rows under a legacy plan; see {@link ImportPlan}. */
    boolean hasLegacyImport(RequestId seed) {
        return first(visible().eq("seed", seed.bytes()).eq("dry_run", false).orderByAsc("id"))
                .filter(job -> !job.plan().endOfDay())
                .isPresent();
    }

    /** Newest first. */
    List<Import> before(long workspaceId, long id, int limit) {
        return select(visible().eq("workspace_id", workspaceId).lt("id", id).orderByDesc("id"), limit);
    }

    List<Waiting> waiting() {
        return mapper()
                .selectList(running()
                        .select("id", "workspace_id")
                        .le("retry_at", clock.millis())
                        .orderByAsc("id"))
                .stream()
                .map(row -> new Waiting(requireNonNull(row.id), row.workspaceId))
                .toList();
    }

    boolean anyRunning() {
        return mapper().exists(running());
    }

    List<ImportView.RowError> errors(long id) {
        return jdbc().query(
                        "SELECT sheet_row, message, encoded_message FROM import_error WHERE import_id = ? ORDER BY sheet_row",
                        (row, n) -> new ImportView.RowError(
                                row.getInt(1), Message.decode(row.getString(2), row.getString(3))),
                        id);
    }

    Batch batch(long id, int firstRow) {
        return requireNonNull(jdbc().queryForObject(
                        "SELECT content, results FROM import_batch WHERE import_id = ? AND first_row = ?",
                        (row, n) -> {
                            byte[] results = row.getBytes(2);
                            return new Batch(
                                    Compression.list(row.getBytes(1), SheetRow[].class),
                                    results == null ? List.of() : Compression.list(results, RowResult[].class));
                        },
                        id,
                        firstRow));
    }

    /**
     * Counts the next batch once, even if a worker that has lost its lock has done the same batch.
     *
     * @param results of one batch, or of several of which all but the last are full
     */
    boolean record(Import job, List<RowResult> results) {
        List<RowResult> failed =
                results.stream().filter(result -> result.error() != null).toList();
        List<ImportMapper.StoredError> errors = failed.stream()
                .limit(Math.max(0, ERRORS_KEPT - job.failed()))
                .map(ImportStore::storedError)
                .toList();
        List<byte[]> compressed = new ArrayList<>();
        for (int from = 0; from < results.size(); from += StagedBatches.MAX_ROWS) {
            compressed.add(
                    Compression.of(results.subList(from, Math.min(results.size(), from + StagedBatches.MAX_ROWS))));
        }
        return transactions.onMain(() -> {
            int advanced = mapper.update(change(job.id())
                    .eq("next_row", job.nextRow())
                    .setSql(
                            "next_row = next_row + {0}, created = created + {1}, existing = existing + {2}, failed = failed + {3}",
                            results.size(),
                            results.stream().mapToInt(RowResult::created).sum(),
                            results.stream().mapToInt(RowResult::existing).sum(),
                            failed.size())
                    .set("faults", 0));
            if (advanced == 0) {
                return false;
            }
            for (int i = 0; i < compressed.size(); i++) {
                mapper.setResults(job.id(), job.nextRow() + i * StagedBatches.MAX_ROWS, compressed.get(i));
            }
            if (!errors.isEmpty()) {
                mapper.insertErrors(job.id(), errors);
            }
            if (job.nextRow() + results.size() == job.rows()) {
                finish(job.id(), Import.State.DONE, null);
            }
            return true;
        });
    }

    /** As {@link #record}, for a batch of clicks. */
    void recordClicks(Import job, ImportView.History batch) {
        transactions.onMain(() -> {
            int advanced = mapper.update(change(job.id())
                    .eq("next_row", job.nextRow())
                    .setSql(
                            "next_row = next_row + {0}, clicks_added = clicks_added + {1}, clicks_existing = clicks_existing + {2}",
                            batch.clicks(), batch.added(), batch.existing())
                    .set("faults", 0));
            if (advanced > 0 && job.nextRow() + batch.clicks() == job.rows()) {
                finish(job.id(), Import.State.DONE, null);
            }
            return advanced;
        });
    }

    void finish(long id, Import.State state, @Nullable Message failure) {
        transactions.onMainWithJdbc(transaction -> {
            int ended = mapper().update(change(id)
                    .eq("state", RUNNING)
                    .set("state", state.key())
                    .set("failure", failure == null ? null : failure.english())
                    .set("encoded_failure", failure == null ? null : failure.encode())
                    .set("finished_at", clock.millis())
                    .set("erase_at", clock.millis() + settings.retention().toMillis()));
            if (ended > 0) {
                find(id).filter(job -> !job.dryRun()).ifPresent(job -> events.add(transaction, job.finishedEvent()));
            }
            return ended;
        });
    }

    void postpone(long id, Duration delay, int faults) {
        mapper().update(change(id)
                .set("retry_at", clock.millis() + delay.toMillis())
                .set("faults", faults));
    }

    void askToCancel(long id) {
        mapper().update(change(id)
                .eq("state", RUNNING)
                .set("cancel_asked", true)
                .set("retry_at", 0));
    }

    /** Erases the rows of imports that are past their retention. The counts stay. An interrupt stops it. */
    void eraseExpired() {
        List<Long> due =
                mapper().selectObjs(new QueryWrapper<ImportRow>().select("id").lt("erase_at", clock.millis()));
        due.forEach(this::eraseRows);
    }

    /** Ends a finished import's retention. If this is cut short, {@link #eraseExpired} does the rest. */
    void eraseNow(long id) {
        mapper().update(change(id).set("erase_at", 0));
        eraseRows(id);
    }

    private void eraseRows(long id) {
        if (deleteAll("import_batch", 50, id)
                && deleteAll("import_trial", 5_000, id)
                && deleteAll("import_error", ERRORS_KEPT, id)) {
            mapper().delete(new QueryWrapper<ImportRow>().eq("id", id).eq("state", STORING));
            mapper().update(change(id).set("erase_at", null));
        }
    }

    /** False if it was interrupted before the last row. */
    private boolean deleteAll(String table, int rowsPerStatement, long id) {
        while (!Thread.currentThread().isInterrupted()) {
            if (jdbc().update("DELETE FROM " + table + " WHERE import_id = ? LIMIT ?", id, rowsPerStatement) == 0) {
                return true;
            }
        }
        return false;
    }

    private static ImportMapper.StoredError storedError(RowResult result) {
        Message error = requireNonNull(result.error());
        return new ImportMapper.StoredError(result.row(), error.english(), error.encode());
    }

    private Optional<Import> first(QueryWrapper<ImportRow> query) {
        return select(query, 1).stream().findAny();
    }

    private List<Import> select(QueryWrapper<ImportRow> query, int limit) {
        return mapper().selectList(query.last("LIMIT " + limit)).stream()
                .map(ImportRow::toImport)
                .toList();
    }

    private static QueryWrapper<ImportRow> visible() {
        return new QueryWrapper<ImportRow>().ne("state", STORING);
    }

    private static QueryWrapper<ImportRow> running() {
        return new QueryWrapper<ImportRow>().eq("state", RUNNING);
    }

    private static UpdateWrapper<ImportRow> change(long id) {
        return new UpdateWrapper<ImportRow>().eq("id", id);
    }

    /** Fails at once while the server is down. */
    private ImportMapper mapper() {
        servers.main().requireUp();
        return mapper;
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
