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
import io.linkshard.create.transfer.spreadsheet.Question;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes a file in. All of it is read before the answer, so that whatever is wrong with the file as a whole is said at
 * once, and the job is left with numbered batches that any instance can pick up at any point.
 */
@Component
final class Intake {
    private static final int ROWS_A_BATCH = 1_000;

    /** Hashing a password takes about a tenth of a second. */
    private static final int PASSWORDS_A_BATCH = 20;

    private static final int FILES_AT_ONCE = 4;

    private final Semaphore readers = new Semaphore(FILES_AT_ONCE, true);
    private final ImportStore store;
    private final LinkRequests requests;
    private final BatchImporter importer;
    private final JobRunStore jobs;
    private final ImportSettings settings;
    private final Clock clock;

    private interface Reading<T> {
        T of(Survey survey) throws IOException;
    }

    Intake(
            ImportStore store,
            LinkRequests requests,
            BatchImporter importer,
            JobRunStore jobs,
            ImportSettings settings,
            Clock clock) {
        this.clock = clock;
        this.store = store;
        this.requests = requests;
        this.importer = importer;
        this.jobs = jobs;
        this.settings = settings;
    }

    Inspection inspect(Caller caller, Upload upload, ImportOptions options) throws IOException {
        try {
            return survey(caller, upload, options, survey -> {
                survey.read(row -> {});
                return survey.inspection(upload.name, withNotes(caller, survey, survey.plan()));
            });
        } catch (Question.Open open) {
            return Inspection.stoppedBy(upload.name, open.question());
        }
    }

    /** The id of the new import, or of the one that this request repeats. */
    long start(Caller caller, Upload upload, ImportOptions options, @Nullable String idempotencyKey)
            throws IOException {
        return survey(caller, upload, options, survey -> {
            survey.requireSettled();
            try (Staging staging = new Staging(survey.has(Field.PASSWORD) ? PASSWORDS_A_BATCH : ROWS_A_BATCH)) {
                survey.read(staging::add);
                survey.requireSettled();
                byte[] workspace = ByteBuffer.allocate(Long.BYTES)
                        .putLong(caller.workspaceId())
                        .array();
                byte[] rows = staging.finish();
                Function<Plan, RequestId> seedOf =
                        plan -> RequestId.of(Digests.sha256(workspace, rows, plan.identity()));
                RequestId legacySeed = seedOf.apply(survey.legacyPlan());
                Plan plan = withNotes(
                        caller, survey, store.hasLegacyImport(legacySeed) ? survey.legacyPlan() : survey.plan());
                RequestId seed = seedOf.apply(plan);
                byte[] retryKey =
                        idempotencyKey == null ? null : Digests.sha256(workspace, idempotencyKey.getBytes(UTF_8));
                Optional<Import> earlier =
                        retryKey == null ? store.runningTwin(seed, options.dryRun()) : store.withRetryKey(retryKey);
                if (earlier.isEmpty()) {
                    long id = store.add(
                            caller, upload.name, seed, retryKey, options.dryRun(), plan, survey.rows(), staging);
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

    private <T> T survey(Caller caller, Upload upload, ImportOptions options, Reading<T> reading) throws IOException {
        checkDefaults(caller, options.defaults());
        awaitReader();
        try (Survey survey = Survey.of(upload.file, options, settings)) {
            return reading.of(survey);
        } finally {
            readers.release();
        }
    }

    /** One error now, rather than the same one on every row. */
    private void checkDefaults(Caller caller, ObjectNode defaults) {
        ObjectNode link = defaults.deepCopy();
        if (!link.has("url")) {
            link.put("url", "tel:0");
        }
        requests.newLinkForDryRun(
                caller.workspaceId(), Origin.of(caller, "import"), Input.ofJson(link, LinkInput.class));
    }

    private Plan withNotes(Caller caller, Survey survey, Plan plan) throws IOException {
        RowReader cells = new RowReader(plan);
        List<String> foreign = survey.sample().stream()
                .flatMap(row -> Stream.ofNullable(cells.hostOf(row)))
                .distinct()
                .filter(host -> importer.ownDomain(caller.workspaceId(), host).isEmpty())
                .limit(5)
                .map(Values::quote)
                .toList();
        return plan.withNotes(survey.notesOnExpiredLinks(plan, clock.instant()))
                .withNotes(
                        foreign.isEmpty()
                                ? List.of()
                                : List.of(
                                        "Links from " + String.join(", ", foreign)
                                                + " keep their codes but move to another domain, because this workspace does not have theirs."));
    }

    private void awaitReader() {
        try {
            if (readers.tryAcquire(30, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ApiException(ErrorType.RATE_LIMITED, Message.of("imports.too-many-files"));
    }
}
