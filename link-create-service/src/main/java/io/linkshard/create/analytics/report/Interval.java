package io.linkshard.create.analytics.report;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** The length of a series' buckets, in local time. */
public enum Interval {
    HOUR,
    DAY,
    /** From Monday. */
    WEEK,
    MONTH;

    /** The start of the bucket that holds this time. */
    ZonedDateTime start(ZonedDateTime time) {
        return switch (this) {
            case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
            case DAY -> time.toLocalDate().atStartOfDay(time.getZone());
            case WEEK -> time.toLocalDate().with(DayOfWeek.MONDAY).atStartOfDay(time.getZone());
            case MONTH -> time.toLocalDate().withDayOfMonth(1).atStartOfDay(time.getZone());
        };
    }

    /** The start of the bucket after the one that starts at this time. */
    ZonedDateTime next(ZonedDateTime start) {
        return switch (this) {
            case HOUR -> nextHour(start);
            case DAY -> start.toLocalDate().plusDays(1).atStartOfDay(start.getZone());
            case WEEK -> start.toLocalDate().plusWeeks(1).atStartOfDay(start.getZone());
            case MONTH -> start.toLocalDate().plusMonths(1).atStartOfDay(start.getZone());
        };
    }

    /** Where a series that ends at this time begins, by default: 24 hours, 30 days, 12 weeks or 12 months. */
    ZonedDateTime defaultStart(ZonedDateTime last) {
        return start(
                switch (this) {
                    case HOUR -> last.minusHours(23);
                    case DAY -> last.minusDays(29);
                    case WEEK -> last.minusWeeks(11);
                    case MONTH -> last.minusMonths(11);
                });
    }

    ChronoUnit unit() {
        return switch (this) {
            case HOUR -> ChronoUnit.HOURS;
            case DAY -> ChronoUnit.DAYS;
            case WEEK -> ChronoUnit.WEEKS;
            case MONTH -> ChronoUnit.MONTHS;
        };
    }

    boolean startsAt(ZonedDateTime time) {
        return start(time).isEqual(time);
    }

    /** In steps, because an hour is repeated when clocks go back, and Lord Howe Island moves them by half of one. */
    private static ZonedDateTime nextHour(ZonedDateTime start) {
        ZonedDateTime time = start.plusMinutes(15);
        while (time.getMinute() != 0 && time.getHour() == start.getHour()) {
            time = time.plusMinutes(15);
        }
        return time;
    }
}
