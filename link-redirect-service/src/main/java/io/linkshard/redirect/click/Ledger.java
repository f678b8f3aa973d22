package io.linkshard.redirect.click;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Component;

/**
 * Accounts for every click: accepted = published + waiting + dropped. Clicks found in the spool at start-up count as
 * accepted, so the sum holds for each process. The waiting ones are reported by those who hold them.
 */
@Component
final class Ledger {
    static final String WAITING = "link.clicks.waiting";

    final Counter accepted;
    final Counter recovered;
    final Counter published;
    final Counter queueFull;
    final Counter tooLate;
    final Counter spoolFull;
    final Counter spoolFailed;
    final Counter error;

    Ledger(MeterRegistry meters) {
        accepted = meters.counter("link.clicks.accepted", "source", "visit");
        recovered = meters.counter("link.clicks.accepted", "source", "spool");
        published = meters.counter("link.clicks.published");
        queueFull = meters.counter("link.clicks.dropped", "reason", "queue_full");
        tooLate = meters.counter("link.clicks.dropped", "reason", "stopped");
        spoolFull = meters.counter("link.clicks.dropped", "reason", "spool_full");
        spoolFailed = meters.counter("link.clicks.dropped", "reason", "spool_failed");
        error = meters.counter("link.clicks.dropped", "reason", "error");
    }
}
