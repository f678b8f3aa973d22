package io.linkshard.create.platform.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads values from a request's text. These methods can be given to {@link Input#parse}. */
public final class Text {
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59.999Z");

    private static final JsonMapper CHOICES =
            Json.MAPPER.rebuild().enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE).build();

    private Text() {}

    public static String withinLength(String text, int maxLength) {
        if (text.codePointCount(0, text.length()) > maxLength) {
            throw new InvalidValueException(Message.of("input.too-long", maxLength));
        }
        return text;
    }

    public static Instant parseInstant(String text) {
        try {
            Instant instant = OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MILLIS);
            if (instant.isAfter(Instant.EPOCH) && !instant.isAfter(LAST_INSTANT)) {
                return instant;
            }
            throw new InvalidValueException(Message.of("input.year-out-of-range"));
        } catch (DateTimeException e) {
            throw new InvalidValueException(Message.of("input.not-a-time"), e);
        }
    }

    /** How a request spells the enum's constants: by {@code @JsonValue}, or else by their names in lower case. */
    public static List<String> choices(Class<?> type) {
        return Stream.of(type.getEnumConstants())
                .map(constant -> CHOICES.valueToTree(constant).asString())
                .toList();
    }

    /** The enum's constant that is spelt so. */
    public static <E> E parseChoice(String text, Class<E> type) {
        E[] constants = type.getEnumConstants();
        List<String> names = choices(type);
        if (!names.contains(text)) {
            throw new InvalidValueException(Message.of("input.one-of", String.join(", ", names)));
        }
        return constants[names.indexOf(text)];
    }

    /** Text from a request, made fit to quote in an error: short, and with no half of a surrogate pair. */
    public static String abbreviate(String text, int maxLength) {
        String cut = text.length() <= maxLength ? text : text.substring(0, maxLength) + "…";
        return new String(cut.getBytes(UTF_8), UTF_8);
    }

    static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }
}
