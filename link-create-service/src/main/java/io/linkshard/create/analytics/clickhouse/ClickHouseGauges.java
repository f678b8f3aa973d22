package io.linkshard.create.analytics.clickhouse;

import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Tells how far ClickHouse has come, by MySQL's record of it, so also while ClickHouse is down. */
@Component
@InRole(ServiceRole.JOBS)
final class ClickHouseGauges {
    private final ClickCopyStore copies;

    ClickHouseGauges(ClickHouseSettings settings, ClickCopyStore copies, Clock clock, MeterRegistry meters) {
        this.copies = copies;
        if (settings.isSet()) {
            Gauge.builder(
                            "link.clickhouse.behind",
                            () -> read(copy ->
                                    Math.max(0, clock.millis() - Math.max(copy.since(), copy.countedUntil())) / 1000.0))
                    .description("How far ClickHouse is behind the clock, on the shard that is furthest behind")
                    .baseUnit("seconds")
                    .register(meters);
            Gauge.builder("link.clickhouse.ready", () -> read(copy -> copy.complete() ? 1.0 : 0.0))
                    .description("Whether the first copy has ended, so that reports use ClickHouse")
                    .register(meters);
        }
    }

    private double read(Function<ClickCopyStore.Copy, Double> figure) {
        try {
            return copies.find(Shards.all()).map(figure).orElse(0.0);
        } catch (ApiException | DataAccessException e) {
            return Double.NaN;
        }
    }
}
