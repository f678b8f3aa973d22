package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.WorkspaceLimit;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Previews a file or starts its import. All of it is read before the answer, so that an error in the whole file is reported at
 * once, and the job is left with numbered batches that any instance can pick up at any point.
 */
@Component
final class ImportStarter {
    /** Hashing a password takes about a tenth of a second. */
    private static final int PASSWORDS_PER_BATCH = 20;

    private static final int FILES_AT_ONCE = 4;
    private static final Duration MAX_WAIT = Duration.ofSeconds(30);

    private final Semaphore readers = new Semaphore(FILES_AT_ONCE, true);
    private final WorkspaceLimit turns;
    private final ImportStore store;
    private final LinkRequests requests;
    private final BatchImporter importer;
    private final JobRunStore jobs;
    private final ImportSettings settings;
    private final Clock clock;

    private interface AnalyzerTask<T> {
        T of(FileAnalyzer analyzer) throws IOException;
    }

    ImportStarter(
            ImportStore store,
            LinkRequests requests,
            BatchImporter importer,
            JobRunStore jobs,
            ImportSettings settings,
            MeterRegistry meters,
            Clock clock) {
        turns = new WorkspaceLimit("files", 1, MAX_WAIT, meters);
        this.clock = clock;
        this.store = store;
        this.requests = requests;
        this.importer = importer;
        this.jobs = jobs;
        this.settings = settings;
    }

    ImportPreview preview(Caller caller, Upload upload, ImportOptions options) throws IOException {
        try {
            return analyze(caller, upload, options, analyzer -> {
                analyzer.read(row -> {});
                analyzer.readClicks(row -> {});
                return analyzer.preview(upload.name, withNotes(caller, analyzer, analyzer.plan()));
            });
        } catch (FileQuestion.UnansweredException e) {
            return ImportPreview.stoppedBy(upload.name, e.question());
        }
    }

    /** The id of the new import, or of the one that this request repeats. */
    long start(Caller caller, Upload upload, ImportOptions options, @Nullable String idempotencyKey)
            throws IOException {
        return analyze(caller, upload, options, analyzer -> {
            analyzer.requireNoQuestions();
            try (StagedBatches batches = new StagedBatches(
                    analyzer.has(ImportField.PASSWORD) ? PASSWORDS_PER_BATCH : StagedBatches.MAX_ROWS)) {
                analyzer.read(batches::add);
                batches.startPart(StagedBatches.MAX_ROWS);
                analyzer.readClicks(batches::add);
                analyzer.requireNoQuestions();
                byte[] rowsDigest = batches.finish();
                RequestId legacySeed = analyzer.legacyPlan().seed(caller.workspaceId(), rowsDigest);
                ImportPlan plan = withNotes(
                        caller, analyzer, store.hasLegacyImport(legacySeed) ? analyzer.legacyPlan() : analyzer.plan());
                RequestId seed = plan.seed(caller.workspaceId(), rowsDigest);
                byte[] workspace = ByteBuffer.allocate(Long.BYTES)
                        .putLong(caller.workspaceId())
                        .array();
                byte[] retryKey =
                        idempotencyKey == null ? null : Digests.sha256(workspace, idempotencyKey.getBytes(UTF_8));
                Optional<Import> earlier =
                        retryKey == null ? store.runningWithSeed(seed, options.dryRun()) : store.withRetryKey(retryKey);
                if (earlier.isEmpty()) {
                    long id = store.add(
                            caller, upload.name, seed, retryKey, options.dryRun(), plan, analyzer.rows(), batches);
                    jobs.request(ImportJob.NAME);
                    return id;
                }
                RequestId earlierSeed = earlier.get().seed();
                if (!earlierSeed.equals(earlier.get().plan().endOfDay() ? seed : legacySeed)
                        || earlier.get().dryRun() != options.dryRun()) {
                    throw new ApiException(ErrorType.IDEMPOTENCY_KEY_REUSED, Message.of("imports.key-reused"));
                }
                return earlier.get().id();
            }
        });
    }

    private <T> T analyze(Caller caller, Upload upload, ImportOptions options, AnalyzerTask<T> task)
            throws IOException {
        checkDefaults(caller, options.defaults());
        try (WorkspaceLimit.Permit turn = turns.acquire(caller.workspaceId())) {
            awaitReader();
            try (FileAnalyzer analyzer = FileAnalyzer.of(upload.file, options, settings)) {
                return task.of(analyzer);
            } finally {
                readers.release();
            }
        }
    }

    /** One error now, rather than the same one on every row. */
    private void checkDefaults(Caller caller, ObjectNode defaults) {
        ObjectNode link = defaults.deepCopy();
        link.put("url", UrlTemplate.example(link.path("url").asString("tel:0")));
        var unused = requests.forBatch(caller.workspaceId(), Origin.of(caller, "import"), true)
                .apply(Input.ofJson(link, LinkInput.class));
    }

    private ImportPlan withNotes(Caller caller, FileAnalyzer analyzer, ImportPlan plan) throws IOException {
        RowReader cells = new RowReader(plan);
        List<String> foreignHosts = analyzer.sample().stream()
                .flatMap(row -> Stream.ofNullable(cells.hostOf(row)))
                .distinct()
                .filter(host -> importer.ownDomain(caller.workspaceId(), host).isEmpty())
                .limit(5)
                .map(CellValues::quote)
                .toList();
        return plan.withNotes(analyzer.notesOnExpiredLinks(plan, clock.instant()))
                .withNotes(
                        foreignHosts.isEmpty()
                                ? List.of()
                                : List.of(Message.of("imports.other-domain", String.join(", ", foreignHosts))));
    }

    private void awaitReader() {
        try {
            if (readers.tryAcquire(MAX_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ApiException(ErrorType.RATE_LIMITED, Message.of("imports.too-many-files"));
    }
}
