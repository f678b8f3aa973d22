package io.linkshard.create.link.idempotency;

import io.linkshard.create.platform.job.Job;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Deletes old idempotency keys. */
@Component
final class IdempotencyCleanupJob implements Job {
    private static final int BATCH = 500;

    private final IdempotencyStore store;
    private final IdempotencySettings settings;
    private final Clock clock;

    IdempotencyCleanupJob(IdempotencyStore store, IdempotencySettings settings, Clock clock) {
        this.store = store;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "idempotency-sweep";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(5);
    }

    @Override
    public void run(boolean requested) {
        Instant before = clock.instant().minus(settings.keep());
        int deleted = BATCH;
        while (deleted == BATCH && !Thread.currentThread().isInterrupted()) {
            deleted = store.deleteOlderThan(before, BATCH);
        }
    }
}
