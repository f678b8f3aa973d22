package io.linkshard.redirect.click;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The clicks that Kafka has not taken, on disk, oldest first, up to a size. They are appended to one open
 * {@link SpoolSegment} and leave by whole sealed ones, so there is no read position to keep: a node that dies halfway
 * through a segment sends it again.
 */
@Component
final class Spool implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Spool.class);
    private static final long SEGMENT_BYTES = 2 << 20;

    private final Path dir;
    private final long maxBytes;
    private final ClickMetrics metrics;
    private final FileChannel lock;
    private final Deque<SpoolSegment> sealed = new ArrayDeque<>();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong clicks = new AtomicLong();
    private @Nullable SpoolSegment open;
    private long nextNumber;
    private boolean dropping;

    Spool(SpoolSettings settings, ClickMetrics metrics, MeterRegistry meters) {
        this.metrics = metrics;
        dir = Path.of(settings.dir()).toAbsolutePath();
        maxBytes = settings.maxSize().toBytes();
        try {
            Files.createDirectories(dir);
            lock = FileChannel.open(dir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            sealed.addAll(SpoolSegment.recover(dir));
        } catch (OverlappingFileLockException e) {
            throw new IllegalArgumentException("link.spool.dir (LINK_SPOOL_DIR): another node is using " + dir, e);
        } catch (IOException e) {
            throw new IllegalArgumentException("link.spool.dir (LINK_SPOOL_DIR): cannot write to " + dir, e);
        }
        for (SpoolSegment segment : sealed) {
            bytes.addAndGet(segment.bytes());
            clicks.addAndGet(segment.clicks());
            nextNumber = segment.number() + 1;
        }
        metrics.recovered.increment((double) clicks.get());
        Gauge.builder(ClickMetrics.WAITING, clicks::get).tag("place", "spool").register(meters);
        Gauge.builder("link.spool.size", bytes::get).baseUnit("bytes").register(meters);
        Gauge.builder("link.spool.capacity", () -> maxBytes).baseUnit("bytes").register(meters);
    }

    long clicks() {
        return clicks.get();
    }

    /** Keeps those that fit, and counts the others as dropped. */
    synchronized void append(List<EncodedClick> encoded) {
        int fitting = 0;
        for (long room = maxBytes - bytes.get(); fitting < encoded.size(); fitting++) {
            room -= SpoolSegment.sizeOf(encoded.get(fitting));
            if (room < 0) {
                break;
            }
        }
        boolean written = fitting > 0 && write(encoded.subList(0, fitting));
        if (fitting < encoded.size()) {
            drop(metrics.spoolFull, encoded.size() - fitting, "it has reached link.spool.max-size");
        } else if (written) {
            dropping = false;
        }
    }

    /** The segment to send next, or null if there is none that can be sent now. */
    synchronized @Nullable SpoolSegment oldest() {
        if (sealed.stream().noneMatch(SpoolSegment::isDue)) {
            seal();
        }
        return sealed.stream().filter(SpoolSegment::isDue).findFirst().orElse(null);
    }

    /** @param published how many of its clicks Kafka has taken; any others are damaged */
    synchronized void remove(SpoolSegment segment, int published) {
        sealed.remove(segment);
        metrics.published.increment(published);
        metrics.spoolFailed.increment(Math.max(0, segment.clicks() - published));
        bytes.addAndGet(-segment.bytes());
        clicks.addAndGet(-segment.clicks());
        try {
            if (published < segment.clicks()) {
                segment.setAside(segment.clicks() - published);
            } else {
                segment.delete();
            }
        } catch (IOException e) {
            log.warn("Cannot delete a sent part of the spool, which the next start will send again: {}", e.toString());
        }
    }

    /** Makes what was appended safe from a loss of power too, without holding up an append. */
    void sync() {
        SpoolSegment current;
        synchronized (this) {
            current = open;
        }
        if (current != null) {
            current.sync();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        seal();
        lock.close();
    }

    private boolean write(List<EncodedClick> encoded) {
        try {
            if (open == null) {
                open = SpoolSegment.create(dir, nextNumber++);
            }
            bytes.addAndGet(open.append(encoded));
            clicks.addAndGet(encoded.size());
            if (open.bytes() >= SEGMENT_BYTES) {
                seal();
            }
            return true;
        } catch (IOException e) {
            drop(metrics.spoolFailed, encoded.size(), e.toString());
            return false;
        }
    }

    private void seal() {
        if (open != null) {
            open.seal();
            sealed.add(open);
            open = null;
        }
    }

    private void drop(Counter reason, int count, String why) {
        reason.increment(count);
        if (!dropping) {
            dropping = true;
            log.error("Dropping clicks that the spool in {} cannot take: {}", dir, why);
        }
    }
}
