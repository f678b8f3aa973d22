package io.linkshard.redirect.click;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does all the waiting for Kafka, on a thread of its own: connects, sends the spool, and reports when Kafka is back.
 */
final class SpoolReplayer implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(SpoolReplayer.class);
    private static final Duration ACK_TIMEOUT = Duration.ofSeconds(10);
    private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final ClickProducer kafka;
    private final Spool spool;
    private volatile boolean failing;
    private volatile boolean stopped;

    SpoolReplayer(ClickProducer kafka, Spool spool) {
        this.kafka = kafka;
        this.spool = spool;
    }

    /** Whether the last try to reach Kafka failed. */
    boolean failing() {
        return failing;
    }

    void stop() {
        stopped = true;
    }

    @Override
    public void run() {
        while (!stopped) {
            try {
                if (!kafka.connected()) {
                    kafka.connect();
                    failing = false;
                    log.info("Connected to Kafka, with {} clicks in the spool", spool.clicks());
                }
                replayOldest();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            } catch (Throwable e) {
                onFailure(e);
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
    }

    private void onFailure(Throwable failure) {
        if (!failing && !stopped) {
            log.warn(
                    "Clicks go to the spool until Kafka takes them: {}",
                    requireNonNullElse(failure.getCause(), failure).toString());
        }
        failing = true;
        try {
            kafka.disconnect();
            spool.sync();
        } catch (Throwable e) {
            log.debug("Could not close the producer or sync the spool", e);
        }
    }

    private void replayOldest() throws ExecutionException, TimeoutException, InterruptedException {
        SpoolSegment segment = spool.oldest();
        if (segment == null) {
            kafka.setResponsive(true);
            LockSupport.parkNanos(IDLE_NANOS);
            return;
        }
        List<EncodedClick> encoded;
        try {
            encoded = segment.read();
        } catch (NoSuchFileException e) {
            encoded = List.of();
        } catch (IOException e) {
            // Too many open files, say. That is no proof that the file is damaged.
            segment.postpone(e);
            return;
        }
        kafka.send(encoded).awaitAcknowledged(ACK_TIMEOUT);
        spool.remove(segment, encoded.size());
        kafka.setResponsive(true);
    }
}
