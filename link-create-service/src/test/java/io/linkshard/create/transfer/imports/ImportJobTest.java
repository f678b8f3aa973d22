package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.account.workspace.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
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

    private static long start(Caller caller, String file, String... options) throws IOException {
        try (Upload upload = new Upload()) {
            Files.writeString(upload.file, file);
            return TestDatabase.bean(ImportStarter.class).start(caller, upload, ParsedFile.options(options), null);
        }
    }

    /** For a file of one batch. */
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
