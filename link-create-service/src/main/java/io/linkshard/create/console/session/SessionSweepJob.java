package io.linkshard.create.console.session;

import io.linkshard.create.platform.job.Job;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Deletes sessions that have run out. An expired session is refused whether or not it has been deleted yet. */
@Component
final class SessionSweepJob implements Job {
    private static final int BATCH = 500;

    private final SessionStore store;
    private final Clock clock;

    SessionSweepJob(SessionStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "session-sweep";
    }

    @Override
    public Duration every() {
        return Duration.ofHours(1);
    }

    @Override
    public void run(boolean requested) {
        int deleted = BATCH;
        while (deleted == BATCH && !Thread.currentThread().isInterrupted()) {
            deleted = store.deleteExpired(clock.instant(), BATCH);
        }
    }
}
