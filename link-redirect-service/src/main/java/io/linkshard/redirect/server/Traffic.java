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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Counts and times the answers, which Actuator's own request metrics never see, and at a stop waits for those that
 * Reactor Netty does not know of. */
@Component
final class Traffic implements SmartLifecycle {
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(10);

    /** Requests for which a {@link Shortcut} awaits the answer. */
    final AtomicInteger awaited = new AtomicInteger();

    private final List<Counter> outcomes;
    private final Timer duration;
    private volatile boolean running;

    Traffic(MeterRegistry meters) {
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

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        long deadline = System.nanoTime() + DRAIN_TIMEOUT.toNanos();
        while (awaited.get() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Stops after the web server and before the click sender. */
    @Override
    public int getPhase() {
        return 2;
    }
}
