package io.linkshard.create.platform.mysql;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** Months in UTC as the usage tables number them: 202612. */
public final class MonthNumbers {
    private MonthNumbers() {}

    public static int of(long millis) {
        return of(YearMonth.from(Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC)));
    }

    public static int of(YearMonth month) {
        return month.getYear() * 100 + month.getMonthValue();
    }
}
