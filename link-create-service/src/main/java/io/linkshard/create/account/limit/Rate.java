package io.linkshard.create.account.limit;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Duration;

/**
 * A token bucket: {@code count} may be taken at once, and they come back evenly over the period.
 *
 * @param kind labels the metric of refusals
 * @param counted what is counted, for the error: "requests"
 */
public record Rate(String kind, int count, Duration period, Message counted) {
    long intervalMicros() {
        return Math.max(1, period.toNanos() / 1000 / count);
    }

    ApiException exceeded(Duration wait) {
        Message detail = Message.of("account.rate-exceeded", count, counted, describePeriod());
        return new ApiException(ErrorType.RATE_LIMITED, detail) {
            @Override
            public Duration retryAfter() {
                return wait;
            }
        };
    }

    private Message describePeriod() {
        long seconds = period.toSeconds();
        if (seconds == 1) {
            return Message.of("account.rate-per-second");
        }
        return seconds % 60 == 0
                ? Message.of("account.rate-per-minutes", seconds / 60)
                : Message.of("account.rate-per-seconds", seconds);
    }
}
