package io.linkshard.create.tally;

import java.time.LocalDate;
import java.time.YearMonth;

/** Months in UTC as the usage tables number them: 202612. */
public final class Months {
    private Months() {}

    public static int of(long millis) {
        return of(YearMonth.from(LocalDate.ofEpochDay(Quarters.of(millis) / Quarters.A_DAY)));
    }

    public static int of(YearMonth month) {
        return month.getYear() * 100 + month.getMonthValue();
    }
}
