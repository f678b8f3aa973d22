package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImportStoreTest {
    private static final Message NOTE = Message.of("imports.rows-above-header", 3);
    private static final Message ERROR = Message.of("imports.not-a-web-address", "'x'");

    private final ImportStore store = TestDatabase.bean(ImportStore.class);
    private final long workspace = TestDatabase.newId();
    private final RequestId seed = RequestId.random();

    @Test
    void aBatchIsCountedOnce() throws IOException {
        Import job = add(2);
        List<RowResult> results = List.of(new RowResult(1, 2, 1, List.of("a"), null));

        assertThat(store.runningWithSeed(seed, false)).contains(job);
        assertThat(store.withRetryKey(Arrays.copyOf(seed.bytes(), 32))).contains(job);
        assertThat(store.waiting()).contains(new ImportStore.Waiting(job.id(), workspace));
        assertThat(store.record(job, results)).isTrue();
        assertThat(store.record(job, results)).isFalse();

        Import advanced = store.find(job.id()).orElseThrow();
        assertThat(advanced)
                .extracting(Import::nextRow, Import::created, Import::existing, Import::state)
                .containsExactly(1, 2, 1, Import.State.RUNNING);
        assertThat(store.batch(job.id(), 0).results()).isEqualTo(results);
        store.record(advanced, results);
        assertThat(store.before(workspace, Long.MAX_VALUE, 10))
                .extracting(Import::state)
                .containsExactly(Import.State.DONE);
    }

    @Test
    void messagesKeepTheirCodesAndThoseOfOlderInstancesTheirText() throws IOException {
        Import job = add(2);

        store.record(job, List.of(new RowResult(1, 0, 0, List.of(), ERROR)));
        TestDatabase.jdbc().update("INSERT IGNORE INTO import_error VALUES (?, 2, 'As released.')", job.id());
        store.finish(job.id(), Import.State.FAILED, Message.of("imports.failed"));

        assertThat(job.plan().notes()).containsExactly(NOTE);
        assertThat(store.errors(job.id()))
                .extracting(ImportView.RowError::message)
                .containsExactly(ERROR, Message.verbatim("As released."));
        assertThat(store.find(job.id()).orElseThrow().failure()).isEqualTo(Message.of("imports.failed"));
    }

    @Test
    void aPostponedImportWaitsUnlessItIsCancelled() throws IOException {
        Import job = add(1);

        store.postpone(job.id(), Duration.ofHours(1), 2);
        assertThat(store.waiting()).noneMatch(waiting -> waiting.id() == job.id());
        assertThat(store.anyRunning()).isTrue();
        store.askToCancel(job.id());

        assertThat(store.waiting()).anyMatch(waiting -> waiting.id() == job.id());
        assertThat(store.find(job.id()).orElseThrow())
                .extracting(Import::cancelAsked, Import::faults)
                .containsExactly(true, 2);
        assertThat(store.runningWithSeed(seed, false)).isEmpty();
    }

    @Test
    void rowsAreErasedAfterTheirRetentionAndTheCountsStay() throws IOException {
        Import job = add(1);
        store.record(job, List.of(new RowResult(1, 0, 0, List.of(), ERROR)));
        store.eraseExpired();
        assertThat(store.errors(job.id())).hasSize(1);

        TestDatabase.jdbc().update("UPDATE import_job SET erase_at = 1 WHERE id = ?", job.id());
        store.eraseExpired();

        assertThat(store.errors(job.id())).isEmpty();
        assertThat(TestDatabase.jdbc().queryForList("SELECT 1 FROM import_batch WHERE import_id = ?", job.id()))
                .isEmpty();
        assertThat(store.find(job.id()).orElseThrow())
                .extracting(Import::failed, Import::eraseAt)
                .containsExactly(1, null);
    }

    @Test
    void aPlanWithoutTheNewerFlagsIsALegacyOne() throws IOException {
        Import job = add(1);
        assertThat(store.hasLegacyImport(seed)).isFalse();

        TestDatabase.jdbc()
                .update(
                        "UPDATE import_job SET plan = JSON_REMOVE(plan, '$.endOfDay', '$.strict') WHERE id = ?",
                        job.id());

        assertThat(store.hasLegacyImport(seed)).isTrue();
    }

    /** An import of so many batches, each of one row. */
    private Import add(int rows) throws IOException {
        Caller caller = new Caller(1, workspace, Role.EDITOR, false, null, new Client(null, "other"));
        ImportPlan plan = ParsedFile.of("https://example.com/").plan().withNotes(List.of(NOTE));
        try (StagedBatches batches = new StagedBatches(1)) {
            IntStream.rangeClosed(1, rows).forEach(row -> batches.add(new SheetRow(row, List.of("x"), Map.of(), 1)));
            batches.finish();
            long id = store.add(caller, "links.csv", seed, Arrays.copyOf(seed.bytes(), 32), false, plan, rows, batches);
            return store.find(id).orElseThrow();
        }
    }
}
