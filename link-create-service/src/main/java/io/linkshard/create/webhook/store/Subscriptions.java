package io.linkshard.create.webhook.store;

import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardCounters;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.webhook.Webhook;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * The active webhooks of every workspace, in memory, so that asking costs no query.
 *
 * <p>No event is missed for a stale copy. A reader trusts only a reading of the version that began within {@link
 * #MAX_AGE}, and a change is acknowledged only that long after its commit. While the main server is down nobody can
 * change a webhook, so the last reading stands.
 */
@Component
public final class Subscriptions implements SmartLifecycle {
    private static final Duration MAX_AGE = Duration.ofMillis(500);
    private static final Duration POLL = Duration.ofMillis(20);

    private final WebhookStore store;
    private final Servers servers;
    private final Installation installation;

    /** Keeps an idle instance current, or it would have nothing to go by in an outage of the main server. */
    private final PeriodicTask refresher = new PeriodicTask("webhook-subscriptions", this::refresh);

    private volatile Snapshot snapshot = new Snapshot(0, Map.of());
    private volatile boolean running;

    /** The webhooks as of one version. */
    public record Snapshot(long version, Map<Long, List<Webhook>> byWorkspace) {
        public List<Webhook> of(long workspaceId) {
            return byWorkspace.getOrDefault(workspaceId, List.of());
        }

        public boolean isEmpty() {
            return byWorkspace.isEmpty();
        }

        /** Whether the installation has never had a webhook, so that nothing can be left of one either. */
        public boolean neverAny() {
            return version == 0;
        }

        public Stream<Webhook> all() {
            return byWorkspace.values().stream().flatMap(List::stream);
        }
    }

    Subscriptions(WebhookStore store, Servers servers, Installation installation) {
        this.store = store;
        this.servers = servers;
        this.installation = installation;
    }

    /** Has every change that was acknowledged before this call. */
    public Snapshot current() {
        long oldest = System.nanoTime() - MAX_AGE.toNanos();
        for (ShardCounters reading = servers.main().counters();
                reading != null && reading.startedNanos() - oldest < 0;
                reading = servers.main().counters()) {
            sleep(POLL);
        }
        long version = installation.webhookVersion();
        Snapshot known = snapshot;
        if (known.version() != version) {
            known = new Snapshot(version, store.active().stream().collect(Collectors.groupingBy(Webhook::workspaceId)));
            snapshot = known;
        }
        return known;
    }

    /** To be called between committing a change and acknowledging it. */
    public void awaitKnownEverywhere() {
        sleep(MAX_AGE);
    }

    private void refresh() {
        if (servers.main().up()) {
            current();
        }
    }

    private static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unavailable();
        }
    }

    @Override
    public void start() {
        running = true;
        refresher.start(MAX_AGE);
    }

    @Override
    public void stop() {
        running = false;
        refresher.close();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
