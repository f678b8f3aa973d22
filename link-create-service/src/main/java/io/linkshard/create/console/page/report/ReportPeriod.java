package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.report.Interval;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;

/**
 * The time that a report covers.
 *
 * @param name one of the offered ranges, or {@code custom}
 * @param to the first moment that is left out
 * @param length how far back the span that it is compared with lies
 */
public record ReportPeriod(
        String name, ZonedDateTime from, ZonedDateTime to, Interval interval, TemporalAmount length) {

    /** From the parameters {@code from} and {@code to}, which are days, or else {@code range}. */
    public static ReportPeriod of(Ui ui) {
        ZonedDateTime now = ui.now().plusMillis(1).atZone(ui.zone());
        if (ui.parameterOrNull("from") != null && ui.parameterOrNull("to") != null) {
            return custom(day(ui, "from"), day(ui, "to"), now);
        }
        ZonedDateTime today = now.truncatedTo(ChronoUnit.DAYS);
        String range = ui.parameter("range");
        return switch (range) {
            case "24h" ->
                new ReportPeriod(
                        range,
                        now.truncatedTo(ChronoUnit.HOURS).minusHours(23),
                        now,
                        Interval.HOUR,
                        Duration.ofHours(24));
            case "7d" -> new ReportPeriod(range, today.minusDays(6), now, Interval.DAY, Period.ofDays(7));
            case "90d" -> new ReportPeriod(range, today.minusDays(89), now, Interval.DAY, Period.ofDays(90));
            case "12m" ->
                new ReportPeriod(
                        range, today.withDayOfMonth(1).minusMonths(11), now, Interval.MONTH, Period.ofYears(1));
            default -> new ReportPeriod("30d", today.minusDays(29), now, Interval.DAY, Period.ofDays(30));
        };
    }

    public LocalDate firstDay() {
        return from.toLocalDate();
    }

    public LocalDate lastDay() {
        return to.minusNanos(1).toLocalDate();
    }

    public StatsQuery query() {
        return new StatsQuery(from.toInstant(), to.toInstant(), interval, from.getZone(), StatsQuery.DEFAULT_TOP, true);
    }

    public StatsQuery before() {
        return new StatsQuery(
                from.minus(length).toInstant(), to.minus(length).toInstant(), Interval.MONTH, from.getZone(), 1, false);
    }

    public ClickFilter clicks() {
        return new ClickFilter(from.toInstant(), to.toInstant(), ClickFilter.Kind.CLICK);
    }

    private static ReportPeriod custom(LocalDate one, LocalDate other, ZonedDateTime now) {
        LocalDate first = one.isAfter(other) ? other : one;
        LocalDate end = (one.isAfter(other) ? one : other).plusDays(1);
        int days = (int) ChronoUnit.DAYS.between(first, end);
        Interval interval = days <= 3 ? Interval.HOUR : days <= 366 ? Interval.DAY : Interval.MONTH;
        return new ReportPeriod(
                "custom",
                first.atStartOfDay(now.getZone()),
                end.atStartOfDay(now.getZone()),
                interval,
                Period.ofDays(days));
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
