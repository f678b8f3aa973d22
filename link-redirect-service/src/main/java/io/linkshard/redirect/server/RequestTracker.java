package io.linkshard.redirect.server;

import io.linkshard.redirect.visit.Answer;
import io.linkshard.redirect.visit.VisitOutcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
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
import reactor.netty.resources.LoopResources;

/**
 * Counts and times the answers, which Actuator's own request metrics never see, and makes sure that the last of them is
 * given before the click sender stops.
 *
 * <p>The web server's own graceful stop is not enough for that. It knows nothing of the requests that a {@link
 * FastPathHandler} holds, and it overlooks a connection that is accepted while the listener closes. So a request is
 * taken only while this {@link #isRunning}.
 */
@Component
final class RequestTracker implements SmartLifecycle {
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(10);

    /** Requests that were taken and are not yet answered. Only an event loop raises it. */
    final AtomicInteger pending = new AtomicInteger();

    private final List<Counter> outcomes;
    private final Timer duration;
    private final EventLoopGroup loops;
    private volatile boolean running;

    RequestTracker(LoopResources loops, MeterRegistry meters) {
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
        outcomes = Stream.of(VisitOutcome.values())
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
    void record(Answer answer, long startNanos) {
        outcomes.get(answer.outcome().ordinal()).increment();
        duration.record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        // Once a loop has run this, whatever it took before has been answered or is counted as awaited.
        for (EventExecutor loop : loops) {
            loop.submit(() -> {}).awaitUninterruptibly(DRAIN_TIMEOUT.toMillis());
        }
        long deadline = System.nanoTime() + DRAIN_TIMEOUT.toNanos();
        while (pending.get() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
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
