package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.ShardBatches;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Indexes the click log by workspace, fills in the columns of visits that release 0.1.0 stored, and makes the SQL view.
 * It never ends for good, because an older instance may store more at any time during an upgrade. Reports are right
 * without it, only slower.
 */
@Component
final class ClickColumnsJob implements Job {

    private final Servers servers;
    private final ClickColumnsStore store;
    private final ClickLogSettings settings;

    /** A view names its server's shards, which can only have changed before this instance started. */
    private final Set<Server> withView = ConcurrentHashMap.newKeySet();

    ClickColumnsJob(Servers servers, ClickColumnsStore store, ClickLogSettings settings) {
        this.servers = servers;
        this.store = store;
        this.settings = settings;
    }

    @Override
    public String name() {
        return "click-columns";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run(boolean requested) {
        try {
            createViews();
        } finally {
            // A missing privilege for the view must not hold up the rest.
            ShardBatches.run(servers, shard -> {
                store.ensureIndex(shard);
                return store.fillNewest(shard);
            });
        }
    }

    private void createViews() {
        for (Server server : servers.all()) {
            if (settings.sqlView() && server.up() && !server.shards().isEmpty() && !withView.contains(server)) {
                store.createView(server);
                withView.add(server);
            }
        }
    }
}
