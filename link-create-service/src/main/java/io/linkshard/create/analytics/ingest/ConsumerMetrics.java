package io.linkshard.create.analytics.ingest;

import io.linkshard.create.analytics.store.ClickWriteStore;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Each time that a record is read, it is added to exactly one of these counters. */
@Component
@InRole(ServiceRole.ANALYTICS)
final class ConsumerMetrics {
    private final Counter stored;
    private final Counter duplicates;
    private final Counter tooOld;
    private final Counter deadLettered;
    private final Counter skipped;

    ConsumerMetrics(MeterRegistry meters) {
        Function<String, Counter> counter = outcome -> Counter.builder("link.clicks.consumed")
                .description("Records read from the click topic, by what became of them")
                .tag("outcome", outcome)
                .register(meters);
        stored = counter.apply("stored");
        duplicates = counter.apply("duplicate");
        tooOld = counter.apply("too_old");
        deadLettered = counter.apply("dead_lettered");
        skipped = counter.apply("skipped");
    }

    void count(ClickWriteStore.Outcome outcome) {
        stored.increment(outcome.stored());
        duplicates.increment(outcome.duplicates());
        tooOld.increment(outcome.tooOld());
    }

    void skipped(int records) {
        skipped.increment(records);
    }

    void deadLettered(int records) {
        deadLettered.increment(records);
    }
}
