package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads times, zones and choices from query parameters. An empty one is absent, as forms send it. */
public final class ReportParameterParser {
    static final Instant LAST = Instant.parse("9999-01-01T00:00:00Z");

    private ReportParameterParser() {}

    /** Refuses any other parameter, since figures for a misspelt filter would look just as plausible. */
    public static void allow(HttpServletRequest request, String names) {
        List<String> allowed = List.of(names.split(" "));
        request.getParameterMap().forEach((name, values) -> {
            if (!allowed.contains(name)) {
                throw ApiException.invalid(Fields.abbreviate(name, 100), "is not one of " + String.join(", ", allowed));
            }
            if (values.length > 1) {
                throw ApiException.invalid(name, "may be given only once");
            }
        });
    }

    static ZoneId zone(@Nullable String tz) {
        try {
            return absent(tz) ? ZoneId.of("UTC") : ZoneId.of(withPlus(requireNonNull(tz)));
        } catch (DateTimeException e) {
            throw ApiException.invalid("tz", "must be an IANA time zone, such as Asia/Kolkata");
        }
    }

    /** A date means its start. */
    static @Nullable Instant from(@Nullable String text, ZoneId zone) {
        return parse("from", text, zone, 0);
    }

    /** A date means its end, so that the day is included. */
    static @Nullable Instant to(@Nullable String text, ZoneId zone) {
        return parse("to", text, zone, 1);
    }

    static void requireOrder(Instant from, Instant to) {
        if (!from.isBefore(to)) {
            throw ApiException.invalid("from", "must be before to");
        }
    }

    static boolean absent(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    static <E extends Enum<E>> E choice(String name, @Nullable String text, E otherwise) {
        try {
            return absent(text) ? otherwise : Fields.parseChoice(requireNonNull(text), otherwise.getDeclaringClass());
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(name, String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable Instant parse(String name, @Nullable String text, ZoneId zone, int daysOn) {
        if (text == null || text.isEmpty()) {
            return null;
        }
        Instant time;
        try {
            time = text.contains("T")
                    ? OffsetDateTime.parse(withPlus(text)).toInstant()
                    : LocalDate.parse(text).plusDays(daysOn).atStartOfDay(zone).toInstant();
        } catch (DateTimeException e) {
            throw ApiException.invalid(
                    name, "must be a date such as 2030-01-31, or a time with an offset such as 2030-01-31T09:00:00Z");
        }
        return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LAST) ? LAST : time;
    }

    /** A plus sign that was not percent-encoded arrives as a space. */
    private static String withPlus(String text) {
        return text.replace(' ', '+');
    }
}
