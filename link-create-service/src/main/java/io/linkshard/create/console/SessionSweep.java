package io.linkshard.create.console;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Deletes sessions that have run out. They are void from that moment, whenever this comes to them. */
@Component
final class SessionSweep implements Job {
    private static final int BATCH = 500;

    private final Servers servers;
    private final Clock clock;

    SessionSweep(Servers servers, Clock clock) {
        this.servers = servers;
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
            deleted = servers.main()
                    .jdbc()
                    .update("DELETE FROM SPRING_SESSION WHERE EXPIRY_TIME < ? LIMIT ?", clock.millis(), BATCH);
        }
    }
}
