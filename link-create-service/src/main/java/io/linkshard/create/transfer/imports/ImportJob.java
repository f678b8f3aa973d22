package io.linkshard.create.transfer.imports;

import io.linkshard.create.account.workspace.EditorCheck;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Works through the running imports, a batch at a time. An outage only pauses them. */
@Component
final class ImportJob implements Job {
    static final String NAME = "imports";

    private static final Logger log = LoggerFactory.getLogger(ImportJob.class);

    /** A run ends after this even if work is left, so that its success shows in the metrics. */
    private static final Duration MAX_RUN_TIME = Duration.ofMinutes(1);

    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
    private static final int MAX_ATTEMPTS = 5;

    /** Up to here, batches go one at a time, so that progress shows at once and a wrong import is cheap to cancel. */
    static final int ROWS_BEFORE_JOINING = 10_000;

    static final int MAX_JOINED_ROWS = 5_000;

    private final ImportStore store;
    private final BatchImporter importer;
    private final HistoryImporter history;
    private final ImportSettings settings;

    private final EditorCheck editors;
    private final JobRunStore runs;
    private final Clock clock;
    private final Counter imported;
    private final Counter failed;

    ImportJob(
            ImportStore store,
            BatchImporter importer,
            HistoryImporter history,
            ImportSettings settings,
            EditorCheck editors,
            JobRunStore runs,
            Clock clock,
            MeterRegistry meters) {
        this.store = store;
        this.importer = importer;
        this.history = history;
        this.settings = settings;

        this.editors = editors;
        this.runs = runs;
        this.clock = clock;
        imported = meters.counter("link.import.rows", "outcome", "imported");
        failed = meters.counter("link.import.rows", "outcome", "failed");
    }

    @Override
    public String name() {
        return NAME;
    }

    /** Each new import asks for a run. This is for those that a restart has left. */
    @Override
    public Duration every() {
        return Duration.ofSeconds(15);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // runNextBatch throws nothing
    public void run(boolean requested) {
        Instant end = clock.instant().plus(MAX_RUN_TIME);
        FairScheduler scheduler = new FairScheduler();
        Semaphore ended = new Semaphore(0);
        ExecutorService workers = Executors.newCachedThreadPool(PeriodicTask.daemons("import"));
        boolean interrupted = false;
        try {
            while (clock.instant().isBefore(end)) {
                OptionalLong next =
                        scheduler.busy() < settings.workers() ? scheduler.take(store.waiting()) : OptionalLong.empty();
                if (next.isPresent()) {
                    workers.execute(() -> {
                        try {
                            runNextBatch(next.getAsLong());
                        } finally {
                            scheduler.release(next.getAsLong());
                            ended.release();
                        }
                    });
                } else if (scheduler.busy() == 0 && !store.anyRunning()) {
                    return;
                } else if (ended.tryAcquire(500, TimeUnit.MILLISECONDS)) {
                    ended.drainPermits();
                }
            }
            runs.request(NAME);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            workers.shutdown();
            if (!awaitWorkers(workers) || interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Batches under way may finish. False if this thread was interrupted meanwhile. */
    private static boolean awaitWorkers(ExecutorService workers) {
        try {
            workers.awaitTermination(8, TimeUnit.SECONDS);
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    void runNextBatch(long id) {
        try {
            store.find(id).filter(job -> job.state() == Import.State.RUNNING).ifPresent(this::advance);
        } catch (RuntimeException | Error e) {
            log.warn("Could not record the progress of import {}: {}", id, e.toString());
            LockSupport.parkNanos(RETRY_DELAY.toNanos());
        }
    }

    private void advance(Import job) {
        if (job.cancelAsked()) {
            store.finish(job.id(), Import.State.CANCELLED, null);
            return;
        }
        try {
            editors.require(job.workspaceId(), job.origin().userId());
            if (job.nextRow() >= job.linkRows()) {
                store.recordClicks(
                        job,
                        history.run(job, store.batch(job.id(), job.nextRow()).rows()));
                return;
            }
            List<RowResult> results = importer.run(job, nextRows(job));
            if (store.record(job, results) && !job.dryRun()) {
                results.forEach(result -> (result.error() == null ? imported : failed).increment());
            }
        } catch (RuntimeException
                | Error e) { // Counted too, or a batch that overflows the stack would be retried for ever.
            if (e instanceof ApiException refusal && refusal.type() == ErrorType.FORBIDDEN) {
                store.finish(job.id(), Import.State.FAILED, Message.of("imports.stopped", refusal.detail()));
            } else if (Outages.isOutage(e)) {
                store.postpone(job.id(), RETRY_DELAY, job.faults());
            } else if (job.faults() + 1 < MAX_ATTEMPTS) {
                store.postpone(job.id(), RETRY_DELAY, job.faults() + 1);
            } else {
                log.error("Import {} failed", job.id(), e);
                store.finish(job.id(), Import.State.FAILED, Message.of("imports.failed"));
            }
        }
    }

    /**
     * Each statement writes to one shard, so a large import joins batches, as long as they are full and their links take
     * little memory. Aliases would give a short row many links.
     */
    private List<SheetRow> nextRows(Import job) {
        ImportPlan plan = job.plan();
        boolean mayJoin =
                job.nextRow() >= ROWS_BEFORE_JOINING && !plan.columns().containsKey(ImportField.ALIASES);
        UrlTemplate template = plan.urlTemplate();
        int addedToEach = plan.defaults().toString().length()
                + (template == null ? 0 : template.url().length());
        List<SheetRow> rows = new ArrayList<>();
        long characters = 0;
        List<SheetRow> batch;
        do {
            batch = store.batch(job.id(), job.nextRow() + rows.size()).rows();
            rows.addAll(batch);
            characters += batch.stream()
                    .mapToLong(row -> row.characters() + addedToEach)
                    .sum();
        } while (mayJoin
                && batch.size() == StagedBatches.MAX_ROWS
                && rows.size() < MAX_JOINED_ROWS
                && characters < StagedBatches.MAX_CHARACTERS
                && job.nextRow() + rows.size() < job.linkRows());
        return rows;
    }
}
