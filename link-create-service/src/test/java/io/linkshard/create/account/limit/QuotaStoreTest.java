package io.linkshard.create.account.limit;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import java.time.YearMonth;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuotaStoreTest {
    private static final YearMonth MAY = YearMonth.of(2030, 5);

    private final QuotaStore store = TestDatabase.bean(QuotaStore.class);
    private final long workspace = TestDatabase.newId();

    @Test
    void parallelReservationsFillTheLimitExactly() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .map(i -> store.reserve(workspace, MAY, 3, 10))
                        .sum())
                .isEqualTo(10);
        assertThat(store.used(workspace, MAY)).isEqualTo(10);
    }

    @Test
    void releasedRoomCanBeUsedAgainAndEachMonthStartsEmpty() {
        store.reserve(workspace, MAY, 10, 10);
        store.release(workspace, MAY, 4);

        assertThat(store.reserve(workspace, MAY, 10, 10)).isEqualTo(4);
        assertThat(store.reserve(workspace, MAY, 1, 5)).isZero();
        assertThat(store.reserve(workspace, MAY.plusMonths(1), 10, 10)).isEqualTo(10);
    }
}
