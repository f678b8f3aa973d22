package io.linkshard.redirect.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.internal.Changes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    private static final Checkpoint CHECKPOINT =
            new Checkpoint(7, 3, 1000, List.of(new Checkpoint.Shard(5, 40, List.of(new Changes.Edit(41, 0, "抽奖", 2)))));

    @TempDir
    Path dir;

    @Test
    void aCheckpointIsGoodUntilDeleted() {
        file().save(CHECKPOINT);
        assertThat(file().load()).contains(CHECKPOINT);

        file().delete();
        assertThat(file().load()).isEmpty();
    }

    @Test
    void itExpiresUnlessTheNodeKeepsTouchingIt() throws IOException {
        file().save(CHECKPOINT);
        Instant longAgo = Instant.now().minus(CheckpointFile.MAX_DOWNTIME).minusSeconds(1);
        Files.setLastModifiedTime(dir.resolve("checkpoint.json"), FileTime.from(longAgo));
        assertThat(file().load()).isEmpty();

        file().touch();
        assertThat(file().load()).contains(CHECKPOINT);
    }

    @Test
    void aDamagedFileIsIgnored() throws IOException {
        Files.writeString(dir.resolve("checkpoint.json"), "{\"epoch\":7,");

        assertThat(file().load()).isEmpty();
    }

    private CheckpointFile file() {
        return new CheckpointFile(dir.toString());
    }
}
