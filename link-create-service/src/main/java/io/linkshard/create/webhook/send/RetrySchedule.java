package io.linkshard.create.webhook.send;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How long a delivery waits after it has failed, and how long a receiver is left alone. */
final class RetrySchedule {
    /** After this many failed rounds in a row, the fault is taken to be the receiver's and not one delivery's. */
    static final int ROUNDS_UNTIL_DOWN = 3;

    /** The last one repeats. */
    private static final List<Duration> DELAYS = Stream.of("2s", "5s", "15s", "1m", "5m", "15m", "1h", "3h", "6h")
            .map(delay -> Duration.parse("PT" + delay))
            .toList();

    private static final Duration MAX_PAUSE = Duration.ofMinutes(1);
    private static final Duration MAX_RETRY_AFTER = Duration.ofDays(1);

    private RetrySchedule() {}

    /** @param random from 0 to 1. It adds up to a fifth, so that deliveries which failed together do not return together. */
    static Duration afterAttempt(int attempts, double random) {
        Duration delay = DELAYS.get(Math.min(attempts, DELAYS.size()) - 1);
        return delay.plusMillis((long) (delay.toMillis() * random / 5));
    }

    /** A receiver that is down gets one request after each pause, however long its backlog is. */
    static Duration afterRounds(int failures) {
        if (failures < ROUNDS_UNTIL_DOWN) {
            return Duration.ZERO;
        }
        return min(Duration.ofSeconds(1L << Math.min(failures - ROUNDS_UNTIL_DOWN, 10)), MAX_PAUSE);
    }

    /** What a {@code Retry-After} header asks for, in seconds or as a date. Zero if it is missing or is neither. */
    static Duration retryAfter(@Nullable String header, Instant now) {
        if (header == null) {
            return Duration.ZERO;
        }
        try {
            Duration asked = header.strip().matches("\\d{1,15}")
                    ? Duration.ofSeconds(Long.parseLong(header.strip()))
                    : Duration.between(
                            now,
                            ZonedDateTime.parse(header.strip(), DateTimeFormatter.RFC_1123_DATE_TIME)
                                    .toInstant());
            return asked.isNegative() ? Duration.ZERO : min(asked, MAX_RETRY_AFTER);
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    private static Duration min(Duration first, Duration second) {
        return first.compareTo(second) < 0 ? first : second;
    }
}
