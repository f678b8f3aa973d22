package io.linkshard.create.transfer.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates in their usual spellings.
 *
 * @param order for dates such as 03/04/2025; null where none is known
 * @param zone for times that name none
 */
public record DateParser(@Nullable Order order, ZoneId zone) {
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4}) ?[-/.年] ?(\\d{1,2}) ?[-/.月] ?(\\d{1,2})(?!\\d) ?日?(.*)");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)()");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})\\2 ?(\\d{4}|\\d\\d)(?!\\d)(.*)");
    private static final Pattern DAY_THEN_NAME =
            Pattern.compile("(\\d{1,2})(?:st|nd|rd|th|\\.)?[-/ ]([a-z]{3,9})[.,]?[-/ ](\\d{4}|\\d\\d)(?!\\d)(.*)");
    private static final Pattern NAME_THEN_DAY =
            Pattern.compile("([a-z]{3,9})\\.? (\\d{1,2})(?:st|nd|rd|th)?,? (\\d{4})(.*)");
    private static final Pattern WEEKDAY = Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
    private static final Pattern TIME = Pattern.compile("(?:t|,? ?(?:at )?)(?<half>上午|下午)? ?(?<hour>\\d{1,2})[:时]"
            + "(?<minute>\\d\\d)分?(?::?(?<second>\\d\\d)秒?(?:[.,](?<fraction>\\d{1,9}))?)? ?(?<meridiem>[ap]\\.?m\\.?)?"
            + " ?(?<utc>z|utc|gmt)?(?<offset>[+-]\\d{1,2}(?::?\\d\\d)?)?(?: utc| \\(.*\\))?");
    private static final Pattern NUMBER = Pattern.compile("\\d{5,13}([.,]\\d+)?");
    private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

    public enum Order {
        DMY,
        MDY
    }

    /** What one cell tells of the order of day and month. */
    public enum Evidence {
        NONE,
        DAY_FIRST,
        MONTH_FIRST,
        /** It reads both ways. */
        AMBIGUOUS
    }

    /** Nobody writes the month first with points, so 04.03.2025 is not ambiguous. */
    public static Evidence evidence(String typed) {
        Matcher date = YEAR_LAST.matcher(normalize(typed));
        if (!date.matches()) {
            return Evidence.NONE;
        }
        int first = number(date, 1);
        int second = number(date, 3);
        if (first > 12 != second > 12) {
            return first > 12 ? Evidence.DAY_FIRST : Evidence.MONTH_FIRST;
        }
        return first == second || first > 12 || date.group(2).equals(".") ? Evidence.NONE : Evidence.AMBIGUOUS;
    }

    /**
     * A date with no time is the start of that day.
     *
     * @throws IllegalArgumentException with a message that goes on from a field's name
     */
    public Instant parse(String typed) {
        return parse(typed, false);
    }

    /** As {@link #parse}, but a date with no time is the last millisecond of that day: "valid until" includes it. */
    public Instant parseEnd(String typed) {
        return parse(typed, true);
    }

    private Instant parse(String typed, boolean endOfDay) {
        try {
            Instant instant = read(normalize(typed), endOfDay);
            if (instant != null) {
                return instant.truncatedTo(ChronoUnit.MILLIS);
            }
        } catch (DateTimeException e) {
            throw notADate(typed, e);
        }
        throw notADate(typed, null);
    }

    /** A spreadsheet's count of days, to the nearest second. */
    static LocalDateTime ofSerial(double days) {
        return SERIAL_ZERO.plusSeconds(Math.round(days * 86_400));
    }

    private @Nullable Instant read(String text, boolean endOfDay) {
        for (Pattern pattern : List.of(YEAR_FIRST, COMPACT)) {
            Matcher date = pattern.matcher(text);
            if (date.matches()) {
                return at(number(date, 1), number(date, 2), number(date, 3), date.group(4), endOfDay);
            }
        }
        Matcher date = YEAR_LAST.matcher(text);
        if (date.matches()) {
            Evidence evidence = evidence(text);
            if (order == null && evidence == Evidence.AMBIGUOUS) {
                throw new InvalidValueException(Message.of("spreadsheet.ambiguous-date"));
            }
            boolean monthFirst = order == null ? evidence == Evidence.MONTH_FIRST : order == Order.MDY;
            return at(
                    number(date, 4),
                    number(date, monthFirst ? 1 : 3),
                    number(date, monthFirst ? 3 : 1),
                    date.group(5),
                    endOfDay);
        }
        String named = WEEKDAY.matcher(text).replaceFirst("");
        date = DAY_THEN_NAME.matcher(named);
        if (date.matches()) {
            return at(number(date, 3), month(date.group(2)), number(date, 1), date.group(4), endOfDay);
        }
        date = NAME_THEN_DAY.matcher(named);
        if (date.matches()) {
            return at(number(date, 3), month(date.group(1)), number(date, 2), date.group(4), endOfDay);
        }
        return NUMBER.matcher(text).matches() ? ofNumber(Double.parseDouble(text.replace(',', '.')), endOfDay) : null;
    }

    /** Days as spreadsheets count them, or seconds or milliseconds since 1970: their likely ranges are far apart. */
    private @Nullable Instant ofNumber(double number, boolean endOfDay) {
        if (number > 25_569 && number < 100_000) {
            LocalDateTime time = ofSerial(number);
            return number == Math.rint(number)
                    ? wholeDay(time.toLocalDate(), endOfDay)
                    : time.atZone(zone).toInstant();
        }
        if (number >= 1e8 && number < 1e10) {
            return Instant.ofEpochMilli(Math.round(number * 1000));
        }
        return number >= 1e11 ? Instant.ofEpochMilli((long) number) : null;
    }

    private Instant wholeDay(LocalDate date, boolean endOfDay) {
        return endOfDay
                ? date.plusDays(1).atStartOfDay(zone).toInstant().minusMillis(1)
                : date.atStartOfDay(zone).toInstant();
    }

    private @Nullable Instant at(int year, int month, int day, String rest, boolean endOfDay) {
        LocalDate date = LocalDate.of(year < 100 ? 2000 + year : year, month, day);
        if (rest.isEmpty()) {
            return wholeDay(date, endOfDay);
        }
        Matcher time = TIME.matcher(rest);
        if (!time.matches()) {
            return null;
        }
        int hour = Integer.parseInt(time.group("hour"));
        String half = time.group("half") != null ? time.group("half") : time.group("meridiem");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.startsWith("p") || half.equals("下午") ? 12 : 0);
        }
        LocalTime clock = LocalTime.of(
                hour,
                Integer.parseInt(time.group("minute")),
                Integer.parseInt(requireNonNullElse(time.group("second"), "0")),
                Integer.parseInt((requireNonNullElse(time.group("fraction"), "") + "000000000").substring(0, 9)));
        String offset = time.group("offset");
        ZoneId stated = offset != null
                ? ZoneOffset.of(offset.replaceFirst("^(.)(\\d:)", "$10$2"))
                : time.group("utc") != null ? ZoneOffset.UTC : zone;
        return date.atTime(clock).atZone(stated).toInstant();
    }

    /** Zero for a word that is no month. */
    private static int month(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }

    private static String normalize(String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
        return text.contains("  ") ? text.replaceAll(" +", " ") : text;
    }

    private static IllegalArgumentException notADate(String typed, @Nullable Exception cause) {
        return new InvalidValueException(Message.of("spreadsheet.not-a-date", CellValues.quote(typed)), cause);
    }
}
