package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;

/**
 * What to report on. The range is widened to whole quarter-hours, and leaves out {@code to} itself.
 *
 * @param top how many values each breakdown names before it puts the rest under "other"
 * @param seriesVisitors whether each bucket gets its visitors too, which is slower on busy days
 */
public record StatsQuery(Instant from, Instant to, Interval interval, ZoneId zone, int top, boolean seriesVisitors) {
    public static final int DEFAULT_TOP = 100;
    public static final int MAX_TOP = 500;

    private static final int MAX_BUCKETS = 10_000;
    private static final int MAX_VISITOR_BUCKETS = 1_000;

    public StatsQuery {
        if (!from.isBefore(to)) {
            throw ApiException.invalid("from", Message.of("analytics.from-not-before-to"));
        }
        from = QuarterHours.start(QuarterHours.of(from.toEpochMilli()));
        to = QuarterHours.start(QuarterHours.of(to.toEpochMilli() - 1) + 1);
        if (zone.getRules().getOffset(to).getTotalSeconds() * 1000L % QuarterHours.MILLIS != 0) {
            throw ApiException.invalid("tz", Message.of("analytics.odd-time-zone"));
        }
        if (top < 1 || top > MAX_TOP) {
            throw ApiException.invalid("top", Message.of("input.from-one-to", MAX_TOP));
        }
    }

    public StatsQuery withTop(int values) {
        return new StatsQuery(from, to, interval, zone, values, seriesVisitors);
    }

    public StatsQuery withSeriesVisitors(boolean wanted) {
        return new StatsQuery(from, to, interval, zone, top, wanted);
    }

    int firstQuarter() {
        return QuarterHours.of(from.toEpochMilli());
    }

    int endQuarter() {
        return QuarterHours.of(to.toEpochMilli());
    }

    /** When each bucket starts. The first may start before {@code from}. */
    List<Instant> bucketStarts() {
        int limit = seriesVisitors ? MAX_VISITOR_BUCKETS : MAX_BUCKETS;
        List<Instant> starts = new ArrayList<>();
        for (ZonedDateTime start = interval.start(from.atZone(zone));
                start.toInstant().isBefore(to);
                start = interval.next(start)) {
            if (starts.size() == limit) {
                throw ApiException.invalid("interval", Message.of("analytics.too-many-buckets", limit));
            }
            starts.add(start.toInstant());
        }
        return starts;
    }
}
