package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.report.Interval;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The time that a report covers.
 *
 * @param name one of the offered ranges, or {@code custom}
 * @param to the first moment that is left out
 */
public record ReportPeriod(String name, ZonedDateTime from, ZonedDateTime to, Interval interval) {

    /** From the parameters {@code from} and {@code to}, which are days, or else {@code range}; and {@code interval}. */
    public static ReportPeriod of(Ui ui) {
        ReportPeriod usual = withUsualInterval(ui);
        return usual.intervals().stream()
                .filter(interval -> label(interval).equals(ui.parameter("interval")))
                .map(interval -> new ReportPeriod(usual.name, usual.from, usual.to, interval))
                .findAny()
                .orElse(usual);
    }

    public static String label(Interval interval) {
        return interval.name().toLowerCase(Locale.ROOT);
    }

    public LocalDate firstDay() {
        return from.toLocalDate();
    }

    public LocalDate lastDay() {
        return to.minusNanos(1).toLocalDate();
    }

    /** Those that give a chart more than one point, and fewer than a report's limit of a thousand. */
    public List<Interval> intervals() {
        long days = days();
        return Stream.of(Interval.values())
                .filter(interval -> switch (interval) {
                    case HOUR -> days <= 31;
                    case DAY -> days > 1 && days <= 2 * 366;
                    case WEEK -> days > 7 && days <= 10 * 366;
                    case MONTH -> days > 31;
                })
                .toList();
    }

    long days() {
        return ChronoUnit.DAYS.between(firstDay(), lastDay()) + 1;
    }

    StatsQuery query() {
        return new StatsQuery(from.toInstant(), to.toInstant(), interval, from.getZone(), StatsQuery.DEFAULT_TOP, true);
    }

    private static ReportPeriod withUsualInterval(Ui ui) {
        ZonedDateTime now = ui.now().plusMillis(1).atZone(ui.zone());
        if (ui.parameterOrNull("from") != null && ui.parameterOrNull("to") != null) {
            return custom(day(ui, "from"), day(ui, "to"), now);
        }
        ZonedDateTime today = now.truncatedTo(ChronoUnit.DAYS);
        String range = ui.parameter("range");
        return switch (range) {
            case "24h" ->
                new ReportPeriod(range, now.truncatedTo(ChronoUnit.HOURS).minusHours(23), now, Interval.HOUR);
            case "7d" -> new ReportPeriod(range, today.minusDays(6), now, Interval.DAY);
            case "90d" -> new ReportPeriod(range, today.minusDays(89), now, Interval.DAY);
            case "12m" -> new ReportPeriod(range, today.withDayOfMonth(1).minusMonths(11), now, Interval.MONTH);
            default -> new ReportPeriod("30d", today.minusDays(29), now, Interval.DAY);
        };
    }

    private static ReportPeriod custom(LocalDate one, LocalDate other, ZonedDateTime now) {
        LocalDate first = one.isAfter(other) ? other : one;
        LocalDate end = (one.isAfter(other) ? one : other).plusDays(1);
        long days = ChronoUnit.DAYS.between(first, end);
        Interval interval = days <= 3 ? Interval.HOUR : days <= 366 ? Interval.DAY : Interval.MONTH;
        return new ReportPeriod("custom", first.atStartOfDay(now.getZone()), end.atStartOfDay(now.getZone()), interval);
    }

    private static LocalDate day(Ui ui, String name) {
        try {
            if (ui.parameter(name).startsWith("20")) {
                return LocalDate.parse(ui.parameter(name));
            }
        } catch (DateTimeException e) {
            // Answered below.
        }
        throw new ApiException(ErrorType.INVALID_INPUT, Message.of("console.days-out-of-range"));
    }
}
