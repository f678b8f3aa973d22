package io.linkshard.create.link.sync.changelog;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.ShardBatches;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/**
 * Removes the old end of each shard's log. A reader that was away for longer drops what it has cached of that shard.
 */
@Component
final class ChangeLogPruner implements Job {
    private static final int BATCH = 2_000;

    private final Settings settings;
    private final Servers servers;
    private final ChangeLogStore log;
    private final Clock clock;

    @ConfigurationProperties("link.change-log")
    record Settings(@DefaultValue("1d") Duration retention) {
        Settings {
            if (retention.toSeconds() < 1) {
                throw new IllegalArgumentException("link.change-log.retention must be a second or more");
            }
        }
    }

    ChangeLogPruner(Settings settings, Servers servers, ChangeLogStore log, Clock clock) {
        this.log = log;
        this.settings = settings;
        this.servers = servers;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "change-log";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(10);
    }

    @Override
    public void run(boolean requested) {
        long cutoff = clock.millis() - settings.retention().toMillis();
        ShardBatches.run(servers, shard -> log.prune(shard, cutoff, BATCH));
    }
}
