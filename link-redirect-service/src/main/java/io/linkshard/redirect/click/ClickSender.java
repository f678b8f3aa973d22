package io.linkshard.redirect.click;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Takes clicks from the event loops through a bounded queue, and gets each into Kafka or the spool within about half a
 * second. Its thread never waits for Kafka: what is not acknowledged by then is spooled, though the broker may still
 * store it, and the consumer tells the two copies apart by their id. So a node killed outright loses only what is in
 * memory.
 *
 * <p>The thread polls, because waking it would cost the event loop a system call a click.
 */
@Component
public final class ClickSender implements Consumer<Click>, SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(ClickSender.class);
    private static final int QUEUE_SIZE = 65_536;
    private static final int BATCH_SIZE = 2048;
    private static final Duration ACK_TIMEOUT = Duration.ofMillis(500);
    private static final long LOG_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** Short, since on one core visitors wait for as long as a batch takes. */
    private static final long BUSY_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** Fewer clicks than this are not worth waking for so often. */
    private static final int BUSY_BATCH = 32;

    private final BlockingQueue<Click> queue = new ArrayBlockingQueue<>(QUEUE_SIZE);
    private final List<Click> batch = new ArrayList<>(BATCH_SIZE);
    private final Deque<InFlightBatch> inFlightBatches = new ArrayDeque<>();
    private final AtomicInteger inProgress = new AtomicInteger();
    private final ClickEncoder encoder = new ClickEncoder();
    private final Thread thread = new Thread(this::run, "click-sender");
    private final ClickProducer kafka;
    private final Spool spool;
    private final SpoolReplayer replayer;
    private final ClickMetrics metrics;
    private final Duration drainTimeout;
    private volatile boolean running;
    private long loggedAt = System.nanoTime() - LOG_INTERVAL_NANOS;

    ClickSender(ClickProducer kafka, Spool spool, ClickMetrics metrics, SpoolSettings settings, MeterRegistry meters) {
        this.kafka = kafka;
        this.spool = spool;
        this.metrics = metrics;
        replayer = new SpoolReplayer(kafka, spool);
        drainTimeout = settings.drainTimeout();
        Gauge.builder(ClickMetrics.WAITING, () -> queue.size() + inProgress.get())
                .tag("place", "memory")
                .register(meters);
    }

    /** Never blocks. */
    @Override
    public void accept(Click click) {
        metrics.accepted.increment();
        if (!running) {
            metrics.afterStop.increment();
            log.error("Dropping a click that came after the sender had stopped");
        } else if (!queue.offer(click)) {
            metrics.queueFull.increment();
        }
    }

    @Override
    public void start() {
        running = true;
        thread.start();
        Thread replaying = new Thread(replayer, "click-replayer");
        replaying.setDaemon(true);
        replaying.start();
    }

    /** The spool may not outlive the node, so as much of it as Kafka will take goes first. */
    @Override
    public void stop() {
        running = false;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        long deadline = System.nanoTime() + drainTimeout.toNanos();
        while (spool.clicks() > 0 && !replayer.failing() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        replayer.stop();
        kafka.disconnect();
        if (spool.clicks() > 0) {
            log.warn("Leaving {} clicks in the spool for the next start", spool.clicks());
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Starts before the web server, and stops after it has answered its last request. */
    @Override
    public int getPhase() {
        return 1;
    }

    private void run() {
        while (running || !queue.isEmpty() || !inFlightBatches.isEmpty()) {
            int taken = 0;
            try {
                taken = dispatchBatch();
                finishAcknowledged();
            } catch (Throwable e) {
                // The clicks concerned are already counted as dropped. The thread must live on for the others.
                logFailure(e);
            }
            if (taken < BATCH_SIZE) {
                LockSupport.parkNanos(taken >= BUSY_BATCH ? BUSY_POLL_NANOS : POLL_NANOS);
            }
        }
    }

    /** Returns how many clicks it took from the queue. */
    private int dispatchBatch() {
        int taken = queue.drainTo(batch, BATCH_SIZE);
        if (taken == 0) {
            return 0;
        }
        inProgress.addAndGet(taken);
        int inFlight = 0;
        int spooled = 0;
        try {
            List<EncodedClick> encoded = encode(batch);
            // The disk is quicker than the producer, which is how the thread catches up after a burst.
            if (kafka.isResponsive() && queue.size() < QUEUE_SIZE / 4) {
                inFlightBatches.add(kafka.send(encoded));
                inFlight = encoded.size();
            } else {
                spool.append(encoded);
                spooled = encoded.size();
            }
        } finally {
            batch.clear();
            metrics.error.increment(taken - inFlight - spooled);
            inProgress.addAndGet(inFlight - taken);
        }
        return taken;
    }

    /** Leaves out any click that cannot be encoded. */
    private List<EncodedClick> encode(List<Click> clicks) {
        List<EncodedClick> encoded = new ArrayList<>(clicks.size());
        for (Click click : clicks) {
            try {
                encoded.add(encoder.encode(click));
            } catch (RuntimeException e) {
                logFailure(e);
            }
        }
        return encoded;
    }

    private void finishAcknowledged() {
        while (!inFlightBatches.isEmpty() && inFlightBatches.element().isDone(ACK_TIMEOUT)) {
            InFlightBatch sent = inFlightBatches.remove();
            int lost = sent.size();
            try {
                List<EncodedClick> left = sent.unacknowledged();
                metrics.published.increment(sent.size() - left.size());
                lost = left.size();
                if (!left.isEmpty()) {
                    kafka.setResponsive(false);
                    spool.append(left);
                    lost = 0;
                }
            } finally {
                metrics.error.increment(lost);
                inProgress.addAndGet(-sent.size());
            }
        }
    }

    private void logFailure(Throwable failure) {
        long now = System.nanoTime();
        if (now - loggedAt >= LOG_INTERVAL_NANOS) {
            loggedAt = now;
            log.error("Dropping clicks because of an unexpected error", failure);
        }
    }
}
