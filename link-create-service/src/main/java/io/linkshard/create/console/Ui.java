package io.linkshard.create.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.text.NumberFormat;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.support.RequestContextUtils;

/** One request's words, numbers, times and addresses, in its viewer's language and time zone. Templates call it {@code ui}. */
record Ui(HttpServletRequest request, Locale locale, ZoneId zone, String theme, Instant now, Uis shared) {
    static final String ATTRIBUTE = "ui";

    /** One option of a select. */
    record Choice(String value, String label) {}

    static Ui of(HttpServletRequest request) {
        return (Ui) requireNonNull(request.getAttribute(ATTRIBUTE));
    }

    static ZoneId zoneOf(String id, ZoneId otherwise) {
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            return otherwise;
        }
    }

    public String language() {
        return locale.toLanguageTag();
    }

    String text(String key, Object... arguments) {
        return shared.messages().getMessage(key, arguments, locale);
    }

    /** For names that other features make up, and that the bundles may not know. */
    public String textOr(String key, String otherwise) {
        return requireNonNullElse(shared.messages().getMessage(key, null, null, locale), otherwise);
    }

    /** Each value is labelled by the message {@code prefix.value}, and the empty one by {@code prefix.unset}. */
    public List<Choice> choices(String prefix, String... values) {
        return Stream.of(values)
                .map(value -> new Choice(value, text(prefix + "." + (value.isEmpty() ? "unset" : value))))
                .toList();
    }

    /** A message of the application, in the viewer's language and with labels in place of the API's field names. */
    public String message(Message message) {
        if (message.isVerbatim()) {
            return faults(message.english());
        }
        if (message.code().equals(Problem.FieldError.CODE)) {
            String field = message.arguments().get(0).toString();
            return sentence(textOr("field." + field, field), message((Message)
                    message.arguments().get(1)));
        }
        return message.forConsole(locale, this::message);
    }

    /** One of the application's own messages, which are in English. */
    public String translate(String message) {
        return (isChinese() ? Translations.CHINESE : Translations.ENGLISH).of(message);
    }

    /** A sentence from a field's label and its fault, which goes on from the field's name. */
    public String fault(String labelKey, String message) {
        return sentence(text(labelKey), message);
    }

    /** Faults as the application joins them, each after its field's name in the API. */
    public String faults(String joined) {
        return Stream.of(joined.split("; (?=\\w+ (is|has|must|may|leads) )"))
                .map(fault -> {
                    String[] halves = fault.split(" ", 2);
                    String label = halves[0].matches("[a-z]\\w*") ? textOr("field." + halves[0], "") : "";
                    return label.isEmpty() || halves.length == 1 ? translate(fault) : sentence(label, halves[1]);
                })
                .collect(Collectors.joining(" "));
    }

    String explain(ApiException failure) {
        return message(failure.detail());
    }

    private String sentence(String label, String message) {
        String fault = translate(message);
        return isChinese()
                ? "“" + label + "”" + fault + (fault.endsWith("。") ? "" : "。")
                : label + " " + fault + (fault.endsWith(".") ? "" : ".");
    }

    public String number(long value) {
        return NumberFormat.getIntegerInstance(locale).format(value);
    }

    String percent(double share) {
        return share > 0 && share < 0.005
                ? "<1%"
                : NumberFormat.getPercentInstance(locale).format(share);
    }

    String format(String pattern, TemporalAccessor time) {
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

    /** A URL as people read it: without its scheme, and a code in another script as it was typed. */
    public String bare(String url) {
        String bare = url.replaceFirst("^https?://", "");
        try {
            String readable = URLDecoder.decode(bare.replace("+", "%2B"), UTF_8);
            boolean onlyLetters = readable.codePoints().allMatch(c -> c < 128 || Character.isLetterOrDigit(c));
            return onlyLetters && !bare.matches(".*%[0-7].*") ? readable : bare;
        } catch (IllegalArgumentException e) {
            return bare;
        }
    }

    public String asset(String name) {
        return shared.asset(name);
    }

    /** The address of a link's page, or of something under it. */
    public String path(String code, @Nullable String domain, String under) {
        String query = domain == null || shared.isDefault(domain) ? "" : "?domain=" + Paths.encode(domain);
        return Paths.LINKS + "/" + Paths.encode(code) + under + query;
    }

    /** Empty if the request has none. */
    public String parameter(String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }

    @Nullable
    String parameterOrNull(String name) {
        return parameter(name).isBlank() ? null : parameter(name);
    }

    /** This page's address, with parameters changed: names and values in turn, where null removes. */
    public String here(@Nullable String... changes) {
        return address(request.getRequestURI(), changes);
    }

    /** Another address with this page's parameters. */
    public String at(String path) {
        return address(path);
    }

    /** What the request before this one left to be shown. */
    public @Nullable Object flash(String name) {
        Map<String, ?> flash = RequestContextUtils.getInputFlashMap(request);
        return flash == null ? null : flash.get(name);
    }

    /** The form of this name as it was just refused, or else empty. */
    public Form form(String name) {
        return flash(Post.REFUSED) instanceof Form refused && refused.name().equals(name) ? refused : new Form(name);
    }

    private boolean isChinese() {
        return locale.equals(Locale.SIMPLIFIED_CHINESE);
    }

    private String address(String path, @Nullable String... changes) {
        Map<String, String> parameters = new LinkedHashMap<>();
        // A form's fields, which may hold a password, must never end up in an address.
        if (request.getMethod().equals("GET")) {
            request.getParameterMap().forEach((name, values) -> parameters.put(name, values[0]));
        }
        for (int i = 0; i < changes.length; i += 2) {
            parameters.put(requireNonNull(changes[i]), requireNonNullElse(changes[i + 1], ""));
        }
        String query = Paths.query(parameters);
        return query.isEmpty() ? path : path + "?" + query;
    }
}
