package io.linkshard.create.platform.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long MB = 1 << 20;

    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private final MemoryBudget budget = new MemoryBudget(100 * MB, meters);

    @Test
    void aWorkspaceGetsHalfAndLeavesTheRestToOthers() {
        reserve(1, 40 * MB);

        assertThat(refusal(1, 11 * MB)).isEqualTo(ErrorType.RATE_LIMITED);
        reserve(2, 50 * MB);
        assertThat(refusal(3, 11 * MB)).isEqualTo(ErrorType.UNAVAILABLE);
    }

    @Test
    void aRequestThatIsAloneOrSmallIsNeverRefused() {
        reserve(1, 500 * MB);
        reserve(1, MemoryBudget.SMALL);

        assertThat(reserved()).isEqualTo(500 * MB);
    }

    @Test
    void aLeaseGrowsToItsLargestReservationAndGivesAllBack() {
        try (MemoryBudget.Lease lease = reserve(1, 10 * MB)) {
            lease.reserve(30 * MB);
            lease.reserve(20 * MB);
            assertThat(reserved()).isEqualTo(30 * MB);
        }

        assertThat(reserved()).isZero();
    }

    private MemoryBudget.Lease reserve(long workspaceId, long bytes) {
        MemoryBudget.Lease lease = budget.newLease();
        lease.chargeTo(workspaceId);
        lease.reserve(bytes);
        return lease;
    }

    private ErrorType refusal(long workspaceId, long bytes) {
        return catchThrowableOfType(ApiException.class, () -> reserve(workspaceId, bytes))
                .type();
    }

    private long reserved() {
        return (long) meters.get("link.http.reserved").gauge().value();
    }
}
