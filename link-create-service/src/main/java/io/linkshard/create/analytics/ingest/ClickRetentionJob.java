package io.linkshard.create.analytics.ingest;

import io.linkshard.create.analytics.clickhouse.ClickArchive;
import io.linkshard.create.analytics.store.ClickLogSettings;
import io.linkshard.create.analytics.store.ClickLogStore;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Deletes the visits in the click log that are past their retention. Their sums stay. */
@Component
final class ClickRetentionJob implements Job {

    /** Clicks reach a partition out of order, so those near the consumer's position are left alone. */
    private static final Duration MARGIN = Duration.ofDays(1);

    private final ClickLogSettings settings;
    private final Servers servers;
    private final ClickProgressStore progress;
    private final ClickLogStore clickLog;
    private final ClickArchive archive;
    private final Clock clock;

    ClickRetentionJob(
            ClickLogSettings settings,
            Servers servers,
            ClickProgressStore progress,
            ClickLogStore clickLog,
            ClickArchive archive,
            Clock clock) {
        this.archive = archive;
        this.settings = settings;
        this.servers = servers;
        this.progress = progress;
        this.clickLog = clickLog;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "click-retention";
    }

    @Override
    public Duration every() {
        return Duration.ofHours(1);
    }

    @Override
    public void run(boolean requested) {
        long due = clock.millis() - settings.clickRetention().toMillis();
        for (Server server : servers.all()) {
            if (server.up()) {
                progress.countedUntilByShard(server).forEach((shard, countedUntil) -> {
                    long before = Math.min(
                            Math.max(due, archive.needlessInMySqlBefore(shard)), countedUntil - MARGIN.toMillis());
                    boolean more = before > 0;
                    while (more && !Thread.currentThread().isInterrupted()) {
                        more = clickLog.deleteOldest(shard, before);
                    }
                });
            }
        }
        servers.all().forEach(Server::requireUp);
        archive.expire();
    }
}
