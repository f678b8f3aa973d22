package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads the query parameters {@code from}, {@code to} and {@code tz}. */
public final class TimeParameters {
    static final String FROM = "A date in tz, or a time with an offset.";
    static final String TO = "A date, which is included, or a time, which is not.";
    static final String TZ = "An IANA time zone; UTC if absent.";

    private static final Instant LAST = ClickFilter.END_OF_TIME;

    private TimeParameters() {}

    static ZoneId zone(@Nullable String tz) {
        try {
            return ZoneId.of(tz == null ? "UTC" : withPlus(tz));
        } catch (DateTimeException e) {
            throw ApiException.invalid("tz", Message.of("analytics.not-a-time-zone"));
        }
    }

    /** A date means its start. */
    public static @Nullable Instant from(@Nullable String text, ZoneId zone) {
        return parse("from", text, zone, 0);
    }

    /** A date means its end, so that the day is included. */
    public static @Nullable Instant to(@Nullable String text, ZoneId zone) {
        return parse("to", text, zone, 1);
    }

    private static @Nullable Instant parse(String name, @Nullable String text, ZoneId zone, int daysToAdd) {
        if (text == null) {
            return null;
        }
        Instant time;
        try {
            time = text.contains("T")
                    ? OffsetDateTime.parse(withPlus(text)).toInstant()
                    : LocalDate.parse(text)
                            .plusDays(daysToAdd)
                            .atStartOfDay(zone)
                            .toInstant();
        } catch (DateTimeException e) {
            throw ApiException.invalid(name, Message.of("analytics.not-a-date"));
        }
        return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LAST) ? LAST : time;
    }

    /** A plus sign that was not percent-encoded arrives as a space. */
    private static String withPlus(String text) {
        return text.replace(' ', '+');
    }
}
