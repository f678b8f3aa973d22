package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.transfer.spreadsheet.Row;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The tables of imports, on the main server. */
@Component
final class ImportStore {
    private static final int ERRORS_KEPT = 1_000;

    /** After this, an import that is still being stored was left behind by a crash. */
    private static final Duration STORING_LIMIT = Duration.ofDays(1);

    private final Servers servers;
    private final ImportSettings settings;
    private final Clock clock;

    /** @param outcomes empty until the batch is done */
    record Batch(List<Row> rows, List<Outcome> outcomes) {}

    record Waiting(long id, long workspaceId) {}

    ImportStore(Servers servers, ImportSettings settings, Clock clock) {
        this.servers = servers;
        this.settings = settings;
        this.clock = clock;
    }

    /** The import starts only when all of its batches are there. */
    long add(
            Caller caller,
            @Nullable String name,
            RequestId seed,
            byte @Nullable [] retryKey,
            boolean dryRun,
            Plan plan,
            int rows,
            Staging batches)
            throws IOException {
        long id = servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO import_job (workspace_id, state, name, seed, retry_key, dry_run, plan, origin, total_rows,"
                            + " created_at, erase_at) VALUES (?, 'storing', ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    caller.workspaceId(),
                    name,
                    seed.bytes(),
                    retryKey,
                    dryRun,
                    Json.MAPPER.writeValueAsString(plan),
                    Json.MAPPER.writeValueAsString(Origin.of(caller, "import")),
                    rows,
                    clock.millis(),
                    clock.millis() + STORING_LIMIT.toMillis());
            return requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        });
        batches.forEach((firstRow, content) ->
                jdbc().update("INSERT INTO import_batch VALUES (?, ?, ?, NULL)", id, firstRow, content));
        jdbc().update("UPDATE import_job SET state = 'running', erase_at = NULL WHERE id = ?", id);
        return id;
    }

    Optional<Import> find(long id) {
        return select("id = ?", id).stream().findAny();
    }

    Optional<Import> withRetryKey(byte[] retryKey) {
        return select("retry_key = ? LIMIT 1", (Object) retryKey).stream().findAny();
    }

    Optional<Import> runningTwin(RequestId seed, boolean dryRun) {
        return select(
                        "seed = ? AND dry_run = ? AND state = 'running' AND NOT cancel_asked LIMIT 1",
                        seed.bytes(),
                        dryRun)
                .stream()
                .findAny();
    }

    /** Whether links were made from these rows under a legacy plan; see {@link Plan}. */
    boolean hasLegacyImport(RequestId seed) {
        return select("seed = ? AND NOT dry_run ORDER BY id LIMIT 1", (Object) seed.bytes()).stream()
                .anyMatch(job -> !job.plan().endOfDay());
    }

    List<Import> before(long workspaceId, long id, int limit) {
        return select("workspace_id = ? AND id < ? ORDER BY id DESC LIMIT ?", workspaceId, id, limit);
    }

    List<Waiting> waiting() {
        return jdbc().query(
                        "SELECT id, workspace_id FROM import_job WHERE state = 'running' AND retry_at <= ? ORDER BY id",
                        (row, n) -> new Waiting(row.getLong(1), row.getLong(2)),
                        clock.millis());
    }

    boolean anyRunning() {
        return !jdbc().queryForList("SELECT id FROM import_job WHERE state = 'running' LIMIT 1")
                .isEmpty();
    }

    List<ImportView.RowError> errors(long id) {
        return jdbc().query(
                        "SELECT sheet_row, message FROM import_error WHERE import_id = ? ORDER BY sheet_row",
                        (row, n) -> new ImportView.RowError(row.getInt(1), row.getString(2)),
                        id);
    }

    Batch batch(long id, int firstRow) {
        return requireNonNull(jdbc().queryForObject(
                        "SELECT content, results FROM import_batch WHERE import_id = ? AND first_row = ?",
                        (row, n) -> {
                            byte[] results = row.getBytes(2);
                            return new Batch(
                                    Packed.list(row.getBytes(1), Row[].class),
                                    results == null ? List.of() : Packed.list(results, Outcome[].class));
                        },
                        id,
                        firstRow));
    }

    /** Counts the next batch once, even if a worker that has lost its lock has done the same batch. */
    boolean record(Import job, List<Outcome> outcomes) {
        List<Object[]> errors = outcomes.stream()
                .filter(outcome -> outcome.error() != null)
                .map(outcome -> new Object[] {job.id(), outcome.row(), outcome.error()})
                .toList();
        byte[] results = Packed.of(outcomes);
        return servers.main().transaction(jdbc -> {
            int advanced = jdbc.update(
                    "UPDATE import_job SET next_row = next_row + ?, created = created + ?, existing = existing + ?,"
                            + " failed = failed + ?, faults = 0 WHERE id = ? AND next_row = ?",
                    outcomes.size(),
                    outcomes.stream().mapToInt(Outcome::created).sum(),
                    outcomes.stream().mapToInt(Outcome::existing).sum(),
                    errors.size(),
                    job.id(),
                    job.nextRow());
            if (advanced == 0) {
                return false;
            }
            jdbc.update(
                    "UPDATE import_batch SET results = ? WHERE import_id = ? AND first_row = ?",
                    results,
                    job.id(),
                    job.nextRow());
            int kept = Math.min(errors.size(), ERRORS_KEPT - job.failed());
            if (kept > 0) {
                jdbc.batchUpdate("INSERT IGNORE INTO import_error VALUES (?, ?, ?)", errors.subList(0, kept));
            }
            if (job.nextRow() + outcomes.size() == job.rows()) {
                finish(job.id(), Import.State.DONE, null);
            }
            return true;
        });
    }

    void finish(long id, Import.State state, @Nullable String failure) {
        jdbc().update(
                        "UPDATE import_job SET state = ?, failure = ?, finished_at = ?, erase_at = ?"
                                + " WHERE id = ? AND state = 'running'",
                        state.key(),
                        failure,
                        clock.millis(),
                        clock.millis() + settings.retention().toMillis(),
                        id);
    }

    void postpone(long id, Duration pause, int faults) {
        jdbc().update(
                        "UPDATE import_job SET retry_at = ?, faults = ? WHERE id = ?",
                        clock.millis() + pause.toMillis(),
                        faults,
                        id);
    }

    void askToCancel(long id) {
        jdbc().update("UPDATE import_job SET cancel_asked = TRUE, retry_at = 0 WHERE id = ? AND state = 'running'", id);
    }

    private List<Import> select(String condition, Object... values) {
        return jdbc().query(
                        "SELECT * FROM import_job WHERE state <> 'storing' AND " + condition,
                        (row, n) -> Import.read(row),
                        values);
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
