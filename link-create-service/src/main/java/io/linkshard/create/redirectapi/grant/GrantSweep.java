package io.linkshard.create.redirectapi.grant;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Removes the ids of old grants and the counts of old password attempts. */
@Component
final class GrantSweep implements Job {
    private static final int BATCH = 1000;

    private final Servers servers;
    private final GrantStore grants;
    private final PasswordAttemptStore attempts;
    private final Clock clock;

    GrantSweep(Servers servers, GrantStore grants, PasswordAttemptStore attempts, Clock clock) {
        this.servers = servers;
        this.grants = grants;
        this.attempts = attempts;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "grant-sweep";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(5);
    }

    @Override
    public void run(boolean requested) {
        long now = clock.millis();
        for (Server server : servers.all().stream().filter(Server::up).toList()) {
            boolean more = true;
            while (more && !Thread.currentThread().isInterrupted()) {
                more = Math.max(grants.deleteExpired(server, now, BATCH), attempts.deleteExpired(server, now, BATCH))
                        == BATCH;
            }
        }
    }
}
