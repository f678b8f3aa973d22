package io.linkshard.create.analytics.ingest;

import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Watches how far counting is behind. It also moves {@code counted_until} on for partitions where nothing waits, which
 * no batch would do for a quiet shard.
 */
@Component
@InRole(ServiceRole.ANALYTICS)
final class BacklogMonitor {
    private final ClickTopicAdmin topics;
    private final Servers servers;
    private final ClickProgressStore progress;
    private final Clock clock;
    private final AtomicLong records = new AtomicLong();
    /** As last seen, so that the age goes on rising while Kafka or MySQL cannot be reached. */
    private final AtomicLongArray countedUntil = new AtomicLongArray(Shards.COUNT);

    BacklogMonitor(
            ClickTopicAdmin topics, Servers servers, ClickProgressStore progress, Clock clock, MeterRegistry meters) {
        this.topics = topics;
        this.servers = servers;
        this.progress = progress;
        this.clock = clock;
        Shards.all().forEach(shard -> countedUntil.set(shard, clock.millis()));
        Gauge.builder("link.clicks.lag", records, AtomicLong::get)
                .description("Records in the click topic that wait to be counted")
                .baseUnit("records")
                .register(meters);
        Gauge.builder("link.clicks.behind", this, BacklogMonitor::secondsBehind)
                .description("How far counting is behind the clock, on the shard that is furthest behind")
                .baseUnit("seconds")
                .register(meters);
    }

    void measure() {
        long askedAt = clock.millis();
        Map<Integer, Long> waiting = topics.backlog();
        records.set(waiting.values().stream().mapToLong(Long::longValue).sum());
        for (Server server : servers.all()) {
            if (server.up()) {
                List<Integer> idle = server.shards().stream()
                        .filter(shard -> waiting.getOrDefault(shard, 1L) == 0)
                        .toList();
                progress.markCaughtUp(server, idle, askedAt);
                progress.countedUntilByShard(server).forEach((shard, time) -> {
                    if (time > 0) {
                        countedUntil.set(shard, time);
                    }
                });
            }
        }
    }

    private double secondsBehind() {
        long oldest = IntStream.range(0, Shards.COUNT)
                .mapToLong(countedUntil::get)
                .min()
                .orElseThrow();
        return Math.max(0, clock.millis() - oldest) / 1000.0;
    }
}
