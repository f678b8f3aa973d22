package io.linkshard.redirect.server;

import io.linkshard.redirect.visit.Answer;
import io.linkshard.redirect.visit.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Counts and times the answers, which Actuator's own request metrics never see. */
@Component
final class VisitMeters {
    private final List<Counter> outcomes;
    private final Timer duration;

    VisitMeters(MeterRegistry meters) {
        outcomes = Stream.of(Outcome.values())
                .map(outcome -> meters.counter(
                        "link.redirects", "outcome", outcome.name().toLowerCase(Locale.ROOT)))
                .toList();
        duration = Timer.builder("link.redirect.duration")
                .serviceLevelObjectives(LongStream.of(
                                100, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000,
                                1_000_000, 2_500_000)
                        .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
                        .toArray(Duration[]::new))
                .register(meters);
    }

    @SuppressWarnings("EnumOrdinal") // the list is made from the same values
    void record(Answer answer, long beganNanos) {
        outcomes.get(answer.outcome().ordinal()).increment();
        duration.record(System.nanoTime() - beganNanos, TimeUnit.NANOSECONDS);
    }
}
