package io.linkshard.create.analytics.conversion;

import io.linkshard.create.platform.job.Job;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Goes on with the conversions that came before their clicks were counted, or that a crash left half stored. */
@Component
final class AttributionJob implements Job {
    private static final int BATCH = 200;

    private final ReceiptStore receipts;
    private final Attributor attributor;
    private final Clock clock;

    AttributionJob(ReceiptStore receipts, Attributor attributor, Clock clock) {
        this.receipts = receipts;
        this.attributor = attributor;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "conversions";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(2);
    }

    /** A conversion whose server is down is put off, so that it holds up no other. The run then counts as failed. */
    @Override
    public void run(boolean requested) {
        Instant start = clock.instant();
        RuntimeException failure = null;
        List<ReceiptStore.Receipt> due;
        do {
            due = receipts.due(start, BATCH);
            for (ReceiptStore.Receipt receipt : due) {
                try {
                    attributor.attempt(receipt);
                } catch (RuntimeException e) {
                    failure = e;
                    attributor.postpone(receipt);
                }
            }
        } while (due.size() == BATCH && !Thread.currentThread().isInterrupted());
        if (failure != null) {
            throw failure;
        }
    }
}
