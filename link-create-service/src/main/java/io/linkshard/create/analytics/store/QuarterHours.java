package io.linkshard.create.analytics.store;

import java.time.Instant;

/**
 * Time in quarter-hours since 1970. Every zone's offset has been a whole number of them for decades, so any zone's
 * hours and days can be put together from them.
 */
public final class QuarterHours {
    public static final int PER_DAY = 96;
    public static final long MILLIS = 15 * 60_000L;

    private QuarterHours() {}

    public static int of(long millis) {
        return Math.toIntExact(Math.floorDiv(millis, MILLIS));
    }

    public static Instant start(int quarter) {
        return Instant.ofEpochMilli(quarter * MILLIS);
    }

    /** The first quarter of the same day in UTC. */
    public static int dayOf(int quarter) {
        return quarter - Math.floorMod(quarter, PER_DAY);
    }
}
