package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.Shards;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.account.workspace.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files go through the starter and the job to MySQL, a batch at a time. */
class ImportJobTest {
    private final ImportJob job = TestDatabase.bean(ImportJob.class);
    private final Imports imports = TestDatabase.bean(Imports.class);
    private final TestAccount owner = TestAccount.create();

    @Test
    void anImportStopsBetweenBatchesOnceItsUserIsRemoved() throws IOException {
        TestAccount editor = TestAccount.create();
        long id = start(editor.join(owner, Role.EDITOR), "https://example.com/\n".repeat(1_001), "dryRun=true");

        job.runNextBatch(id);
        TestDatabase.bean(Members.class).remove(owner.caller(), editor.username());
        job.runNextBatch(id);

        ImportView stopped = imports.get(owner.caller(), id);
        assertThat(stopped).extracting(ImportView::state, ImportView::processed).containsExactly("failed", 1_000L);
        assertThat(stopped.failure().english()).startsWith("The import was stopped.");
    }

    @Test
    void anExpiredRowFailsUnlessItBringsItsCode() throws IOException {
        String file = "url,code,expires\nhttps://example.com/a,,2020-01-31\nhttps://example.com/b,old"
                + TestDatabase.newId() + ",2020-01-31";

        ImportView done = finish(start(owner.caller(), file));

        assertThat(counts(done)).containsExactly(1L, 0L, 1L);
        assertThat(done.errors()).singleElement().asString().contains("row=2", "expiresAt must be in the future");
        assertThat(done.notes()).anyMatch(note -> note.english().contains("Rows: 3 (1 in all)"));
        assertThat(counts(finish(start(owner.caller(), file, "maxClicks=1")))).containsExactly(0L, 0L, 2L);
        assertThat(counts(finish(start(owner.caller(), file, "tags=again")))).containsExactly(0L, 1L, 1L);
    }

    @Test
    void anImportOfTheFirstReleaseFinishesAsItBeganAndMakesNothingTwice() throws IOException {
        String file = "url,expires\nhttps://example.com/past,2020-01-31\nhttps://example.com/future,2090-01-31";
        long id = start(owner.caller(), file);
        // The first release stored the same row, without these two flags.
        TestDatabase.jdbc()
                .update("UPDATE import_job SET plan = JSON_REMOVE(plan, '$.endOfDay', '$.strict') WHERE id = ?", id);

        assertThat(counts(finish(id))).containsExactly(2L, 0L, 0L);
        assertThat(counts(finish(start(owner.caller(), file)))).containsExactly(0L, 2L, 0L);
    }

    @Test
    void aCancelledImportIsFinishedWithItsOptionsAsOneCampaign() throws IOException {
        String file = "Who;Town\n"
                + IntStream.range(0, 21)
                        .mapToObj(i -> "p" + i + ";t" + i + "\n")
                        .collect(Collectors.joining());
        // An empty column of passwords makes batches of 20 rows.
        file = file.replace("Town", "Town;password");
        long first = start(
                owner.caller(),
                file,
                "personal=true",
                "externalIdColumn=A",
                "url=https://example.com/{Town}",
                "expiresAt=2090-01-31",
                "tags=a|b",
                "delimiter=semicolon");
        job.runNextBatch(first);
        imports.cancel(owner.caller(), first);
        job.runNextBatch(first);

        long second = start(owner.caller(), file, "continues=" + first);
        job.runNextBatch(second);
        ImportView rest = finish(second);

        assertThat(counts(rest)).containsExactly(1L, 20L, 0L);
        assertThat(rest.campaign()).isEqualTo(first);
        String again = file;
        assertThatThrownBy(() -> start(TestAccount.create().caller(), again, "continues=" + first))
                .hasMessageContaining("continues must be");
    }

    @Test
    void aLargeImportJoinsBatchesAndEachRowKeepsItsResult() throws IOException {
        int alone = ImportJob.ROWS_BEFORE_JOINING;
        int rows = alone + ImportJob.MAX_JOINED_ROWS + 1_500;
        String prefix = "j" + TestDatabase.newId() + "-";
        // The first rows have no URL, which is quick. Of the others, two want a code that is taken.
        int clashesWithOlder = alone + 1_234;
        int clashesWithRow = alone + 4_321;
        finish(start(owner.caller(), "url,code\nhttps://example.com/older," + prefix + clashesWithOlder));
        String file = IntStream.range(0, rows)
                .mapToObj(i -> (i > 0 && i < alone ? "" : "https://example.com/" + i) + "," + prefix
                        + (i == clashesWithRow ? alone : i) + "\n")
                .collect(Collectors.joining("", "url,code\n", ""));
        long id = start(owner.caller(), file, "tags=joined");

        for (int done = 0; done <= alone; done += StagedBatches.MAX_ROWS) {
            assertThat(imports.get(owner.caller(), id).processed()).isEqualTo(done);
            job.runNextBatch(id);
        }
        assertThat(imports.get(owner.caller(), id).processed()).isEqualTo(alone + ImportJob.MAX_JOINED_ROWS);

        long made = rows - alone - 1L;
        assertThat(counts(finish(id))).containsExactly(made, 0L, alone + 1L);
        for (int first = alone; first < rows; first += StagedBatches.MAX_ROWS) {
            ImportStore.Batch batch = TestDatabase.bean(ImportStore.class).batch(id, first);
            assertThat(batch.results()).hasSameSizeAs(batch.rows());
            for (int i = first; i < first + batch.rows().size(); i++) {
                assertThat(batch.results().get(i - first).shortUrls().stream()
                                .map(url -> url.substring(url.lastIndexOf('/') + 1)))
                        .isEqualTo(i == clashesWithOlder || i == clashesWithRow ? List.of() : List.of(prefix + i));
            }
        }
        long workspace = owner.caller().workspaceId();
        assertThat(countInShards("link_%d WHERE import_id = " + id + " AND workspace_id = " + workspace))
                .isEqualTo(made);
        assertThat(countInShards("link_index_%d WHERE term = 'joined' AND workspace_id = " + workspace))
                .isEqualTo(made);
        assertThat(TestDatabase.jdbc()
                        .queryForObject("SELECT COUNT(*) FROM change_log WHERE code LIKE ?", Long.class, prefix + "%"))
                .isEqualTo(made + 1);
        assertThat(TestDatabase.jdbc()
                        .queryForObject(
                                "SELECT SUM(links) FROM link_usage WHERE workspace_id = ?", Long.class, workspace))
                .isEqualTo(made + 1);
    }

    private static long countInShards(String rows) {
        return Shards.all().stream()
                .mapToLong(shard ->
                        TestDatabase.jdbc().queryForObject("SELECT COUNT(*) FROM " + rows.formatted(shard), Long.class))
                .sum();
    }

    private static long start(Caller caller, String file, String... options) throws IOException {
        try (Upload upload = new Upload()) {
            Files.writeString(upload.file, file);
            Map<String, String> all = TestDatabase.bean(ContinuedImports.class)
                    .withEarlierOptions(
                            caller, upload, ParsedFile.options(options).given());
            return TestDatabase.bean(ImportStarter.class).start(caller, upload, ImportOptions.of(all), null);
        }
    }

    /** Runs the last batch. */
    private ImportView finish(long id) {
        job.runNextBatch(id);
        ImportView done = imports.get(owner.caller(), id);
        assertThat(done.state()).isEqualTo("done");
        return done;
    }

    private static List<Long> counts(ImportView view) {
        return List.of(view.created(), view.existing(), view.failed());
    }
}
