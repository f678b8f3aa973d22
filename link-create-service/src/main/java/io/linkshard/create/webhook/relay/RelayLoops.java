package io.linkshard.create.webhook.relay;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.webhook.store.Subscriptions;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Runs both relays for each MySQL server on threads of their own, so that neither a server that is down nor a large
 * import holds up clicks elsewhere. Any number of instances may do so at once.
 */
@Component
@InRole(ServiceRole.JOBS)
final class RelayLoops implements SmartLifecycle {
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final MysqlStartup storage;
    private final Subscriptions subscriptions;
    private final Clock clock;
    private final List<Loop> loops = new ArrayList<>();
    private volatile boolean running;

    RelayLoops(
            OutboxRelay outbox,
            LinkChangeRelay changes,
            Servers servers,
            MysqlStartup storage,
            Subscriptions subscriptions,
            Clock clock,
            MeterRegistry meters) {
        this.storage = storage;
        this.subscriptions = subscriptions;
        this.clock = clock;
        for (Server server : servers.all()) {
            loops.add(new Loop("webhook-outbox-" + server.name(), () -> outbox.pass(server)));
            loops.add(new Loop("webhook-changes-" + server.name(), () -> changes.pass(server)));
        }
        Gauge.builder("link.webhook.behind", this, RelayLoops::secondsBehind)
                .description(
                        "How long the oldest event has waited to become a delivery. Receivers have no part in this.")
                .baseUnit("seconds")
                .register(meters);
    }

    private final class Loop {
        private final Supplier<OptionalLong> pass;
        private final PeriodicTask task;
        private volatile long relayedUntil = clock.millis();

        Loop(String name, Supplier<OptionalLong> pass) {
            this.pass = pass;
            task = new PeriodicTask(name, this::catchUp);
        }

        private void catchUp() {
            while (running && storage.ready()) {
                long began = clock.millis();
                OptionalLong rest = subscriptions.current().neverAny() ? OptionalLong.empty() : pass.get();
                relayedUntil = rest.orElse(began);
                if (rest.isEmpty()) {
                    return;
                }
            }
        }
    }

    private double secondsBehind() {
        long oldest = loops.stream().mapToLong(loop -> loop.relayedUntil).min().orElseThrow();
        return Math.max(0, clock.millis() - oldest) / 1000.0;
    }

    @Override
    public void start() {
        running = true;
        loops.forEach(loop -> loop.task.start(PAUSE));
    }

    @Override
    public void stop() {
        running = false;
        loops.forEach(loop -> loop.task.close());
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
