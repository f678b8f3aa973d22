package io.linkshard.create.analytics.usage;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Months in UTC, including both ends. */
public record MonthRange(YearMonth from, YearMonth to) {
    private static final int MAX_MONTHS = 120;

    public MonthRange {
        if (from.isAfter(to)) {
            throw ApiException.invalid("from", Message.of("analytics.from-after-to"));
        }
        if (from.until(to, ChronoUnit.MONTHS) >= MAX_MONTHS) {
            throw ApiException.invalid("from", Message.of("analytics.too-many-months", MAX_MONTHS));
        }
    }

    /** From the API's parameters. By default it ends with this month, and is {@code defaultMonths} long. */
    public static MonthRange parse(@Nullable String from, @Nullable String to, int defaultMonths, Instant now) {
        YearMonth last = month("to", to, YearMonth.from(now.atZone(ZoneOffset.UTC)));
        return new MonthRange(month("from", from, last.minusMonths(defaultMonths - 1L)), last);
    }

    List<YearMonth> newestFirst() {
        return Stream.iterate(to, month -> !month.isBefore(from), month -> month.minusMonths(1))
                .toList();
    }

    private static YearMonth month(String name, @Nullable String text, YearMonth otherwise) {
        if (text == null || text.isEmpty()) {
            return otherwise;
        }
        if (!text.matches("\\d{4}-(0[1-9]|1[0-2])")) {
            throw ApiException.invalid(name, Message.of("analytics.not-a-month"));
        }
        return YearMonth.parse(text);
    }
}
