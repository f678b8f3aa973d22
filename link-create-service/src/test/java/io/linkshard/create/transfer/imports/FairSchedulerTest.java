package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairSchedulerTest {
    private final FairScheduler scheduler = new FairScheduler();
    private final List<ImportStore.Waiting> waiting =
            List.of(new ImportStore.Waiting(1, 10), new ImportStore.Waiting(2, 10), new ImportStore.Waiting(3, 20));

    @Test
    void aWorkspaceWithManyImportsGetsNoMoreTurnsThanAnother() {
        List<Long> order = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            order.add(scheduler.take(waiting).orElseThrow());
            scheduler.release(order.get(i));
        }

        assertThat(order).containsExactly(1L, 3L, 2L, 3L, 1L, 3L);
    }

    @Test
    void noImportIsWorkedOnTwiceAtOnce() {
        assertThat(Stream.generate(() -> scheduler.take(waiting).orElse(0)).limit(4))
                .containsExactly(1L, 3L, 2L, 0L);
    }
}
