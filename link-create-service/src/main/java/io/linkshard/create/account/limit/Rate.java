package io.linkshard.create.account.limit;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Duration;

/**
 * A token bucket: {@code count} may be taken at once, and they come back evenly over the period.
 *
 * @param kind labels the metric of refusals
 * @param of what is counted, for the error: "requests"
 */
public record Rate(String kind, int count, Duration period, String of) {
    long intervalMicros() {
        return Math.max(1, period.toNanos() / 1000 / count);
    }

    ApiException exceeded(Duration wait) {
        long seconds = period.toSeconds();
        String per = seconds == 1
                ? "a second"
                : seconds % 60 == 0 ? "in " + seconds / 60 + " minutes" : "in " + seconds + " seconds";
        return new ApiException(ErrorType.RATE_LIMITED, Message.of("account.rate-exceeded", count, of, per)) {
            @Override
            public Duration retryAfter() {
                return wait;
            }
        };
    }
}
