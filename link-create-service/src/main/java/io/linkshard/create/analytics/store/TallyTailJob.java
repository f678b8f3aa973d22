package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.ShardBatches;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Folds the {@link TallyTailStore tails} of shards that have gone quiet. The consumer folds the others as it counts. A run
 * that was asked for folds everything.
 */
@Component
final class TallyTailJob implements Job {
    private final Servers servers;
    private final Clock clock;

    TallyTailJob(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "click-tail";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(30);
    }

    @Override
    public void run(boolean requested) {
        long now = clock.millis();
        long overdue = requested
                ? Long.MAX_VALUE
                : now - TallyTailStore.PERIOD.plus(every()).toMillis();
        ShardBatches.run(servers, shard -> {
            Server server = servers.of(shard);
            if (new TallyTailStore(server.jdbc(), now).holdsAnyFrom(shard, overdue)) {
                server.transaction(jdbc -> {
                    ClickProgressStore.lock(jdbc, List.of(shard));
                    new TallyTailStore(jdbc, now).foldAll(shard);
                    return true;
                });
            }
            return false;
        });
    }
}
