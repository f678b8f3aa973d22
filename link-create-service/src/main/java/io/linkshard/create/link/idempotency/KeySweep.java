package io.linkshard.create.link.idempotency;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Forgets old keys. */
@Component
final class KeySweep implements Job {
    private static final int BATCH = 500;

    private final Servers servers;
    private final IdempotencySettings settings;
    private final Clock clock;

    KeySweep(Servers servers, IdempotencySettings settings, Clock clock) {
        this.servers = servers;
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
        long before = clock.millis() - settings.keep().toMillis();
        String delete = "DELETE FROM idempotent_request WHERE created_at < ? ORDER BY created_at LIMIT " + BATCH;
        int deleted = BATCH;
        while (deleted == BATCH && !Thread.currentThread().isInterrupted()) {
            deleted = servers.main().jdbc().update(delete, before);
        }
    }
}
