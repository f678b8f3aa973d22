package io.linkshard.create.webhook.send;

import io.linkshard.create.webhook.Attempt;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** What this instance has sent and given up. No label names a webhook, since users can make any number of them. */
@Component
final class WebhookMetrics {
    private final Timer succeeded;
    private final Timer failed;
    private final Counter delivered;
    private final Counter givenUp;

    WebhookMetrics(MeterRegistry meters) {
        succeeded = meters.timer("link.webhook.requests", "outcome", "succeeded");
        failed = meters.timer("link.webhook.requests", "outcome", "failed");
        delivered = meters.counter("link.webhook.events", "outcome", "delivered");
        givenUp = meters.counter("link.webhook.events", "outcome", "given_up");
    }

    void attempted(Attempt attempt, int events) {
        (attempt.succeeded() ? succeeded : failed).record(Duration.ofMillis(attempt.millis()));
        if (attempt.succeeded()) {
            delivered.increment(events);
        }
    }

    void gaveUp(long events) {
        givenUp.increment((double) events);
    }
}
