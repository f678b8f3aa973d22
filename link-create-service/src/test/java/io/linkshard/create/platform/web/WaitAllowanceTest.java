package io.linkshard.create.platform.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class WaitAllowanceTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final WaitAllowance allowance =
            new WaitAllowance(new HttpSettings(512, Duration.ofSeconds(10), DataSize.ofBytes(1000)));

    @Test
    void aStalledClientIsLateAfterTheTimeout() {
        allowance.transferred(0, 0);

        assertThat(allowance.remainingNanos(9 * SECOND)).isEqualTo(SECOND);
        assertThat(allowance.remainingNanos(11 * SECOND)).isNegative();
    }

    @Test
    void aByteNowAndThenDoesNotRenewTheTimeout() {
        sendEverySecond(1, 11);

        assertThat(allowance.remainingNanos(11 * SECOND)).isNegative();
    }

    @Test
    void aClientAtTheMinimumRateIsNeverLate() {
        sendEverySecond(1000, 3600);

        assertThat(allowance.remainingNanos(3600 * SECOND)).isEqualTo(10 * SECOND);
    }

    @Test
    void aFastStartEarnsOneMinuteAtMost() {
        allowance.transferred(Integer.MAX_VALUE, 0);

        assertThat(allowance.remainingNanos(0)).isEqualTo(60 * SECOND);
    }

    @Test
    void theServersOwnTimeIsNotCounted() {
        allowance.transferred(1, 0);
        allowance.transferred(0, 500 * SECOND);

        assertThat(allowance.remainingNanos(509 * SECOND)).isPositive();
    }

    private void sendEverySecond(int bytes, int seconds) {
        for (long second = 0; second < seconds; second++) {
            allowance.transferred(0, second * SECOND);
            allowance.transferred(bytes, (second + 1) * SECOND);
        }
    }
}
