package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class UploadStoreTest {
    private final long workspace = TestDatabase.newId();

    @Test
    void aWorkspaceKeepsItsTwentyNewestUploads() throws IOException {
        UploadStore store = store(DataSize.ofGigabytes(1));
        long neighbour = TestDatabase.newId();
        long theirs = save(store, neighbour, 10);
        List<Long> ids = new ArrayList<>();

        for (int i = 0; i < 22; i++) {
            ids.add(save(store, workspace, 10));
        }

        assertThat(kept(workspace)).isEqualTo(ids.subList(2, 22));
        assertThat(kept(neighbour)).containsExactly(theirs);
    }

    @Test
    void itKeepsNoMoreThanTwoOfTheLargestSize() throws IOException {
        UploadStore store = store(DataSize.ofBytes(1_500_000));
        long first = save(store, workspace, 1_500_000);

        List<Long> later = List.of(save(store, workspace, 1_500_000), save(store, workspace, 1_500_000));

        assertThat(kept(workspace)).isEqualTo(later);
        assertThat(TestDatabase.jdbc().queryForList("SELECT part FROM import_upload_part WHERE upload_id = ?", first))
                .isEmpty();
    }

    private static UploadStore store(DataSize maxSize) {
        var settings = new ImportSettings(100, maxSize, Duration.ofDays(7), 1);
        return new UploadStore(TestDatabase.bean(Servers.class), settings, Clock.systemUTC());
    }

    private static long save(UploadStore store, long workspaceId, int bytes) throws IOException {
        try (Upload upload = new Upload()) {
            Files.write(upload.file, new byte[bytes]);
            return store.save(workspaceId, upload);
        }
    }

    private static List<Long> kept(long workspaceId) {
        return TestDatabase.jdbc()
                .queryForList(
                        "SELECT id FROM import_upload WHERE workspace_id = ? ORDER BY id", Long.class, workspaceId);
    }
}
