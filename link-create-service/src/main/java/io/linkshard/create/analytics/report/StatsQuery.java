package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.CountQuery;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Duration;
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
 * @param previous whether to add the totals and series of {@link #before the period before}
 * @param topLinks how many links a report on more than one ranks
 */
public record StatsQuery(
        Instant from,
        Instant to,
        Interval interval,
        ZoneId zone,
        int top,
        boolean seriesVisitors,
        ValueFilters filters,
        boolean previous,
        int topLinks) {
    public static final int DEFAULT_TOP = 100;
    public static final int DEFAULT_TOP_LINKS = 10;

    /** The most values and links that the API gives. */
    public static final int MAX_TOP = 500;

    /** The most values that a page may show. */
    public static final int ALL_VALUES = 10_000;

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
        requireBetweenOneAnd("top", top, ALL_VALUES);
        requireBetweenOneAnd("topLinks", topLinks, MAX_TOP);
    }

    public StatsQuery(Instant from, Instant to, Interval interval, ZoneId zone, int top, boolean seriesVisitors) {
        this(from, to, interval, zone, top, seriesVisitors, ValueFilters.NONE, false, DEFAULT_TOP_LINKS);
    }

    public StatsQuery withTop(int values) {
        return new StatsQuery(from, to, interval, zone, values, seriesVisitors, filters, previous, topLinks);
    }

    public StatsQuery withSeriesVisitors(boolean wanted) {
        return new StatsQuery(from, to, interval, zone, top, wanted, filters, previous, topLinks);
    }

    public StatsQuery withFilters(ValueFilters values) {
        return new StatsQuery(from, to, interval, zone, top, seriesVisitors, values, previous, topLinks);
    }

    public StatsQuery withPrevious(boolean wanted) {
        return new StatsQuery(from, to, interval, zone, top, seriesVisitors, filters, wanted, topLinks);
    }

    public StatsQuery withTopLinks(int links) {
        return new StatsQuery(from, to, interval, zone, top, seriesVisitors, filters, previous, links);
    }

    /** The clicks that this report counts. */
    public ClickFilter toClickFilter() {
        return new ClickFilter(from, to, ClickFilter.Kind.CLICK, filters);
    }

    /**
     * The range moved back by as many whole buckets, or else days, as it touches. So the two series line up, and seven
     * days that end at noon today are compared with seven that end at noon. A range that starts with neither is moved
     * back by its length.
     */
    public StatsQuery before() {
        ZonedDateTime start = from.atZone(zone);
        ZonedDateTime end = to.atZone(zone);
        boolean wholeDays = Interval.DAY.startsAt(start) && Interval.DAY.startsAt(end);
        Interval step = !interval.startsAt(start) || (interval == Interval.HOUR && wholeDays) ? Interval.DAY : interval;
        if (!step.startsAt(start)) {
            return between(from.minus(Duration.between(from, to)), from);
        }
        int steps = step == Interval.HOUR
                ? bucketStarts().size()
                : 1
                        + (int) step.unit()
                                .between(start.toLocalDate(), end.minusNanos(1).toLocalDate());
        return between(
                step.start(start.minus(steps, step.unit())).toInstant(),
                step.startsAt(end) ? from : end.minus(steps, step.unit()).toInstant());
    }

    CountQuery toCountQuery(int values, int links) {
        return new CountQuery(from, to, filters, bucketStarts(), seriesVisitors, values, links);
    }

    static void requireBetweenOneAnd(String parameter, int value, int most) {
        if (value < 1 || value > most) {
            throw ApiException.invalid(parameter, Message.of("input.from-one-to", most));
        }
    }

    private StatsQuery between(Instant start, Instant end) {
        return new StatsQuery(start, end, interval, zone, top, seriesVisitors, filters, false, topLinks);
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
