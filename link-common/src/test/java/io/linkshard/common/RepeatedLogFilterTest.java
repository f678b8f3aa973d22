package io.linkshard.common;

import static io.linkshard.common.RepeatedLogFilter.LINES_A_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.spi.FilterReply;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RepeatedLogFilterTest {
    private long now;
    private final RepeatedLogFilter filter = new RepeatedLogFilter(() -> now);

    @Test
    void aStatementIsCutOffUntilTheMinuteEndsAndOthersAreNot() {
        assertThat(written(Level.ERROR, "Request {} failed", null)).isEqualTo(LINES_A_MINUTE);
        assertThat(written(Level.ERROR, "Request {} failed", null)).isZero();
        assertThat(written(Level.ERROR, "Request {} failed", new IllegalStateException()))
                .isEqualTo(LINES_A_MINUTE);
        assertThat(written(Level.WARN, "Job {} failed", null)).isEqualTo(LINES_A_MINUTE);

        now += Duration.ofSeconds(61).toNanos();

        assertThat(written(Level.ERROR, "Request {} failed", null)).isEqualTo(LINES_A_MINUTE);
    }

    @Test
    void debugOutputIsWhole() {
        assertThat(written(Level.DEBUG, "Step {}", null)).isEqualTo(100);
    }

    /** How many of a hundred lines get through. */
    private long written(Level level, String pattern, Throwable failure) {
        var logger = new LoggerContext().getLogger("test");
        return IntStream.range(0, 100)
                .mapToObj(i -> new LoggingEvent("test", logger, level, pattern, failure, new Object[] {i}))
                .filter(event -> filter.decide(event) != FilterReply.DENY)
                .count();
    }
}
