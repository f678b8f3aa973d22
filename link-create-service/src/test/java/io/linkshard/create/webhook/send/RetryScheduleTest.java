package io.linkshard.create.webhook.send;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetryScheduleTest {
    private static final Instant NOW = Instant.parse("2030-01-31T09:00:00Z");

    @Test
    void delaysGrowFromSecondsToHours() {
        List<Duration> delays = IntStream.rangeClosed(1, 30)
                .mapToObj(n -> RetrySchedule.afterAttempt(n, 0))
                .toList();

        assertThat(delays).isSorted().startsWith(Duration.ofSeconds(2)).endsWith(Duration.ofHours(6));
        assertThat(RetrySchedule.afterAttempt(4, 1)).hasSeconds(72);
    }

    @Test
    void aReceiverThatIsDownIsStillTriedEveryMinute() {
        assertThat(RetrySchedule.afterRounds(2)).isZero();
        assertThat(RetrySchedule.afterRounds(3)).hasSeconds(1);
        assertThat(RetrySchedule.afterRounds(100_000)).hasMinutes(1);
    }

    @Test
    void retryAfterIsSecondsOrADateAndAtMostADay() {
        assertThat(RetrySchedule.retryAfter("120", NOW)).hasMinutes(2);
        assertThat(RetrySchedule.retryAfter("Thu, 31 Jan 2030 10:00:00 GMT", NOW))
                .hasHours(1);
        assertThat(RetrySchedule.retryAfter("999999999999999", NOW)).hasDays(1);
        assertThat(List.of("Wed, 30 Jan 2030 10:00:00 GMT", "-5", "soon", ""))
                .allSatisfy(header ->
                        assertThat(RetrySchedule.retryAfter(header, NOW)).isZero());
    }
}
