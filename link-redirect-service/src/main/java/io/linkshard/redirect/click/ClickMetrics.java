package io.linkshard.redirect.click;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

/**
 * Accounts for every click: accepted = published + waiting + dropped. Clicks found in the spool at start-up count as
 * accepted, so the sum holds for each process. The sender and the spool report the waiting ones.
 */
@Component
final class ClickMetrics {
    static final String WAITING = "link.clicks.waiting";

    final Counter accepted;
    final Counter recovered;
    final Counter published;
    final Counter queueFull;
    final Counter afterStop;
    final Counter spoolFull;
    final Counter spoolFailed;
    final Counter error;

    ClickMetrics(MeterRegistry meters) {
        accepted = meters.counter("link.clicks.accepted", "source", "visit");
        recovered = meters.counter("link.clicks.accepted", "source", "spool");
        published = meters.counter("link.clicks.published");
        queueFull = meters.counter("link.clicks.dropped", "reason", "queue_full");
        afterStop = meters.counter("link.clicks.dropped", "reason", "stopped");
        spoolFull = meters.counter("link.clicks.dropped", "reason", "spool_full");
        spoolFailed = meters.counter("link.clicks.dropped", "reason", "spool_failed");
        error = meters.counter("link.clicks.dropped", "reason", "error");
    }
}
