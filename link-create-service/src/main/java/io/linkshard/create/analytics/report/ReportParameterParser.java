package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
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
    private static final Instant LAST = ClickFilter.END_OF_TIME;

    private ReportParameterParser() {}

    /** Refuses any other parameter, since figures for a misspelt filter would look just as plausible. */
    public static void allow(HttpServletRequest request, String names) {
        List<String> allowed = List.of(names.split(" "));
        request.getParameterMap().forEach((name, values) -> {
            if (!allowed.contains(name)) {
                throw ApiException.invalid(
                        Fields.abbreviate(name, 100),
                        Message.of("analytics.unknown-parameter", String.join(", ", allowed)));
            }
            if (values.length > 1) {
                throw ApiException.invalid(name, Message.of("input.repeated"));
            }
        });
    }

    static ClickFilter clickFilter(
            @Nullable String from, @Nullable String to, @Nullable String tz, @Nullable String kind) {
        ZoneId zone = zone(tz);
        return new ClickFilter(
                requireNonNullElse(from(from, zone), Instant.EPOCH),
                requireNonNullElse(to(to, zone), LAST),
                choice("kind", kind, ClickFilter.Kind.CLICK));
    }

    static ZoneId zone(@Nullable String tz) {
        try {
            return absent(tz) ? ZoneId.of("UTC") : ZoneId.of(withPlus(requireNonNull(tz)));
        } catch (DateTimeException e) {
            throw ApiException.invalid("tz", Message.of("analytics.not-a-time-zone"));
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
            throw ApiException.invalid("from", Message.of("analytics.from-not-before-to"));
        }
    }

    static boolean absent(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    static <E extends Enum<E>> E choice(String name, @Nullable String text, E otherwise) {
        try {
            return absent(text) ? otherwise : Fields.parseChoice(requireNonNull(text), otherwise.getDeclaringClass());
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(name, InvalidValueException.reasonOf(e));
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
            throw ApiException.invalid(name, Message.of("analytics.not-a-date"));
        }
        return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LAST) ? LAST : time;
    }

    /** A plus sign that was not percent-encoded arrives as a space. */
    private static String withPlus(String text) {
        return text.replace(' ', '+');
    }
}
