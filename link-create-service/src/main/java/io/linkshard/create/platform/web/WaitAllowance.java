package io.linkshard.create.platform.web;

import java.time.Duration;

/**
 * How much longer a client may keep the server waiting. Waiting uses the allowance up, and each byte sent or received
 * adds to it, so a transfer may take any time as long as it keeps the least rate. The server's own time is not counted.
 * Times are readings of {@link System#nanoTime}. Not thread-safe.
 */
final class WaitAllowance {
    /** The most that can be saved up, and so the longest pause. */
    static final Duration MAX = Duration.ofSeconds(60);

    private final HttpSettings settings;
    private long nanos;
    private boolean waiting;
    private long waitingSince;

    WaitAllowance(HttpSettings settings) {
        this.settings = settings;
        nanos = settings.clientTimeout().toNanos();
    }

    /** Takes note of one read or write. None of its bytes moving means that the server now waits. */
    void transferred(int bytes, long now) {
        long earned = bytes * 1_000_000_000L / settings.minRate().toBytes();
        nanos = Math.min(MAX.toNanos(), remainingNanos(now) + earned);
        waiting = bytes == 0;
        waitingSince = now;
    }

    boolean waiting() {
        return waiting;
    }

    /** Negative once the client is late. */
    long remainingNanos(long now) {
        return waiting ? nanos - (now - waitingSince) : nanos;
    }
}
