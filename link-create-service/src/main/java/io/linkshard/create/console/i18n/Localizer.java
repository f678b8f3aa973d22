package io.linkshard.create.console.i18n;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.link.Revenue;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.context.MessageSource;

/** Words, numbers and times in one viewer's language and time zone. */
public class Localizer {
    private final MessageSource labels;
    private final Locale locale;
    private final ZoneId zone;
    private final Instant now;

    public Localizer(MessageSource labels, Locale locale, ZoneId zone, Instant now) {
        this.labels = labels;
        this.locale = locale;
        this.zone = zone;
        this.now = now;
    }

    public static ZoneId zoneOf(String id, ZoneId otherwise) {
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            return otherwise;
        }
    }

    public Locale locale() {
        return locale;
    }

    public ZoneId zone() {
        return zone;
    }

    public Instant now() {
        return now;
    }

    public String language() {
        return locale.toLanguageTag();
    }

    public String text(String key, Object... arguments) {
        return labels.getMessage(key, arguments, locale);
    }

    /** For names that other features make up, and that the bundles may not know. */
    public String textOr(String key, String otherwise) {
        return requireNonNullElse(labels.getMessage(key, null, null, locale), otherwise);
    }

    /** Each value is labelled by the message {@code prefix.value}, and the empty one by {@code prefix.unset}. */
    public List<SelectOption> choices(String prefix, String... values) {
        return Stream.of(values)
                .map(value -> new SelectOption(value, text(prefix + "." + (value.isEmpty() ? "unset" : value))))
                .toList();
    }

    /** A message of the application, in the viewer's language and with labels in place of the API's field names. */
    public String message(Message message) {

        if (message.code().equals(Problem.FieldError.CODE)) {
            String field = message.arguments().get(0).toString();
            return fieldError(field, message((Message) message.arguments().get(1)));
        }
        return message.forConsole(locale, this::message);
    }

    /** A sentence from an input's label and its error, which is worded to follow a name: "must be a number". */
    public String inputError(String labelKey, String error) {
        return sentence(text(labelKey), error);
    }

    /** The same for a field of the API, which may have no label. */
    public String fieldError(String field, String error) {
        return sentence(textOr("field." + field, field), error);
    }

    public String explain(ApiException failure) {
        return message(failure.detail());
    }

    private String sentence(String label, String error) {
        return isChinese()
                ? "“" + label + "”" + error + (error.endsWith("。") ? "" : "。")
                : label + " " + error + (error.endsWith(".") ? "" : ".");
    }

    public String number(long value) {
        return NumberFormat.getIntegerInstance(locale).format(value);
    }

    /** Exact, with the currency's code, since many currencies share a sign. */
    public String money(Revenue sum) {
        BigDecimal amount = new BigDecimal(sum.amount());
        NumberFormat format = NumberFormat.getNumberInstance(locale);
        format.setMinimumFractionDigits(amount.scale());
        format.setMaximumFractionDigits(amount.scale());
        return format.format(amount) + " " + sum.currency();
    }

    /** An amount as a conversion has it. */
    public String money(String amount, String currency) {
        return money(new Revenue(currency, amount));
    }

    /** A p-value, which is read to three places. */
    public String probability(double value) {
        return value < 0.001 ? "< 0.001" : String.format(locale, "= %.3f", value);
    }

    public String percent(double share) {
        return share > 0 && share < 0.005
                ? "<1%"
                : NumberFormat.getPercentInstance(locale).format(share);
    }

    /** With a decimal, since click rates of a few percent are compared. */
    public String rate(double share) {
        NumberFormat format = NumberFormat.getPercentInstance(locale);
        format.setMaximumFractionDigits(1);
        return share > 0 && share < 0.001 ? "<" + format.format(0.001) : format.format(share);
    }

    public String format(String pattern, TemporalAccessor time) {
        return DateTimeFormatter.ofPattern(text("pattern." + pattern), locale)
                .withZone(zone)
                .format(time);
    }

    public String time(Instant instant) {
        return format("time", instant);
    }

    public String ago(Instant instant) {
        Duration age = Duration.between(instant, now);
        if (age.abs().toMinutes() < 1) {
            return text("time.now");
        } else if (age.isNegative() || age.toHours() >= 24) {
            return format("date", instant);
        }
        return age.toHours() < 1 ? text("time.minutes", age.toMinutes()) : text("time.hours", age.toHours());
    }

    private boolean isChinese() {
        return locale.equals(Locale.SIMPLIFIED_CHINESE);
    }
}
