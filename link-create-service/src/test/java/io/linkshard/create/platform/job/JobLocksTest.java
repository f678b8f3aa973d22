package io.linkshard.create.platform.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import net.javacrumbs.shedlock.core.SimpleLock;
import org.junit.jupiter.api.Test;

class JobLocksTest {
    private Instant now = Instant.now();
    private boolean mysqlDown;
    private boolean takenByAnother;
    private int renewals;
    private int unlocks;

    private final SimpleLock lock = new SimpleLock() {
        @Override
        public void unlock() {
            unlocks++;
        }

        @Override
        public Optional<SimpleLock> extend(Duration atMost, Duration atLeast) {
            if (mysqlDown) {
                throw new IllegalStateException("MySQL is down");
            }
            renewals++;
            return takenByAnother ? Optional.empty() : Optional.of(this);
        }
    };
    private final JobLocks locks =
            new JobLocks(() -> wanted -> takenByAnother ? Optional.empty() : Optional.of(lock), () -> now);

    @Test
    void aFailedRenewalIsTriedAgain() {
        locks.runIfFree("job", () -> {
            mysqlDown = true;
            assertThat(isInterruptedAfter(JobLocks.RENEW_AFTER)).isFalse();
            mysqlDown = false;
            assertThat(isInterruptedAfter(Duration.ofSeconds(1))).isFalse();
            assertThat(isInterruptedAfter(JobLocks.RENEW_AFTER)).isFalse();
        });

        assertThat(renewals).isEqualTo(2);
        assertThat(unlocks).isOne();
    }

    @Test
    void aJobIsInterruptedBeforeItsLockLapses() {
        List<Boolean> interrupted = new ArrayList<>();
        locks.runIfFree("job", () -> {
            mysqlDown = true;
            interrupted.add(isInterruptedAfter(JobLocks.LIFETIME.minusSeconds(2)));
        });

        assertThat(interrupted).containsExactly(true);
    }

    @Test
    void aJobWhoseLockWasTakenIsInterruptedAndLeavesTheLockAlone() {
        List<Boolean> interrupted = new ArrayList<>();
        locks.runIfFree("job", () -> {
            takenByAnother = true;
            interrupted.add(isInterruptedAfter(JobLocks.RENEW_AFTER));
        });

        assertThat(interrupted).containsExactly(true);
        assertThat(unlocks).isZero();
    }

    @Test
    void aJobThatAnotherInstanceHoldsIsNotRun() {
        takenByAnother = true;
        AtomicInteger runs = new AtomicInteger();
        locks.runIfFree("job", runs::incrementAndGet);

        assertThat(runs).hasValue(0);
    }

    @Test
    void aJobThatThrowsReleasesItsLock() {
        assertThrows(
                StackOverflowError.class,
                () -> locks.runIfFree("job", () -> {
                    throw new StackOverflowError();
                }));

        assertThat(unlocks).isOne();
        assertThat(isInterruptedAfter(JobLocks.LIFETIME)).isFalse();
        assertThat(renewals).isZero();
    }

    private boolean isInterruptedAfter(Duration time) {
        now = now.plus(time);
        locks.renew();
        return Thread.interrupted();
    }
}
