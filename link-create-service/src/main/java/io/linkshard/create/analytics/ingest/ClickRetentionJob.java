package io.linkshard.create.analytics.ingest;

import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Removes single clicks that are past their retention, from the front of each table's primary key. */
@Component
final class ClickRetentionJob implements Job {
    private static final int BATCH = 2000;
    /** Clicks reach a partition out of order, so those near the consumer's position are left alone. */
    private static final Duration MARGIN = Duration.ofDays(1);

    private final AnalyticsSettings settings;
    private final Servers servers;
    private final Clock clock;

    ClickRetentionJob(AnalyticsSettings settings, Servers servers, Clock clock) {
        this.settings = settings;
        this.servers = servers;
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
                ClickProgressStore.countedUntil(server).forEach((shard, countedUntil) -> {
                    long before = Math.min(due, countedUntil - MARGIN.toMillis());
                    boolean more = before > 0;
                    while (more && !Thread.currentThread().isInterrupted()) {
                        more = server.transaction(jdbc -> removeSome(jdbc, shard, before));
                    }
                });
            }
        }
        servers.all().forEach(Server::requireUp);
    }

    private static boolean removeSome(JdbcTemplate jdbc, int shard, long before) {
        ClickProgressStore.lock(jdbc, List.of(shard));
        List<byte[]> ids = jdbc.query(
                "SELECT id FROM click_" + shard + " WHERE id < ? ORDER BY id LIMIT " + BATCH,
                (row, n) -> row.getBytes(1),
                (Object) ClickIds.firstAt(before));
        if (ids.isEmpty()) {
            return false;
        }
        byte[] last = ids.get(ids.size() - 1);
        jdbc.update("DELETE FROM click_" + shard + " WHERE id BETWEEN ? AND ?", ids.get(0), last);
        jdbc.update(
                "UPDATE click_progress SET removed_until = GREATEST(removed_until, ?) WHERE shard = ?",
                ClickIds.time(last),
                shard);
        return ids.size() == BATCH;
    }
}
