package io.linkshard.create.link.sync.changelog;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Servers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangeLogStoreTest {
    private final ChangeLogStore log = TestDatabase.bean(ChangeLogStore.class);
    private final LinkKey key = LinkKey.of(0, "log-" + TestDatabase.newId());
    private final int shard = key.shard();

    @Test
    void changesFollowWithNoGapAndOnlyLaterVersionsAreEdits() {
        long start = log.head(shard);

        Change created = append(1);
        Change edited = append(2);

        assertThat(List.of(created, edited))
                .containsExactly(new Change(start + 1, key, 1), new Change(start + 2, key, 2));
        assertThat(log.head(shard)).isEqualTo(start + 2);
        assertThat(log.read(shard, start, 10)).containsExactly(created, edited);
        assertThat(log.read(shard, start, 1)).containsExactly(created);
        assertThat(log.edits(shard, start, start + 2)).containsExactly(edited);
    }

    @Test
    void pruningMovesTheMarkPastWhatItRemoves() {
        Change change = append(1);

        assertThat(log.prune(shard, 0, 100_000)).isFalse();
        assertThat(log.read(shard, change.position() - 1, 1)).containsExactly(change);

        log.prune(shard, Long.MAX_VALUE, 100_000);
        assertThat(log.read(shard, 0, 1)).isEmpty();
        assertThat(log.pruned(shard)).isEqualTo(change.position());
    }

    private Change append(long version) {
        return TestDatabase.bean(Servers.class)
                .of(shard)
                .transaction(jdbc -> log.append(jdbc, Map.of(key, version)))
                .get(0);
    }
}
