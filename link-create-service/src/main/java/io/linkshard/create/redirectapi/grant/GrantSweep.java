package io.linkshard.create.redirectapi.grant;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Removes the ids of old grants and the tallies of old password attempts. */
@Component
final class GrantSweep implements Job {
    private static final int BATCH = 1000;

    private final Servers servers;
    private final Clock clock;

    GrantSweep(Servers servers, Clock clock) {
        this.servers = servers;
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
            for (String table : List.of("visit_grant", "password_attempt")) {
                String delete = "DELETE FROM " + table + " WHERE forget_at < ? LIMIT " + BATCH;
                int deleted = BATCH;
                while (deleted == BATCH && !Thread.currentThread().isInterrupted()) {
                    deleted = server.jdbc().update(delete, now);
                }
            }
        }
    }
}
