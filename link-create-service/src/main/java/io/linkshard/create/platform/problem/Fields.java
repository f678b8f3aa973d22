package io.linkshard.create.platform.problem;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Typed reading of a JSON object that gathers every fault, so that the caller learns of them all at once. A getter
 * returns null for a field that is absent, null or faulty; {@link #finish} then throws if any was faulty or unread.
 */
public final class Fields {
    private static final int MAX_ERRORS = 50;
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59.999Z");

    private final JsonNode object;
    private final String prefix;
    private final List<Problem.FieldError> errors;
    private final List<Fields> children = new ArrayList<>();
    private final Set<String> known = new HashSet<>();

    public Fields(ObjectNode object) {
        this(object, "", new ArrayList<>());
    }

    private Fields(JsonNode object, String prefix, List<Problem.FieldError> errors) {
        this.object = object;
        this.prefix = prefix;
        this.errors = errors;
    }

    /** Whether the field is there, even as null. */
    public boolean has(String name) {
        known.add(name);
        return object.has(name);
    }

    public Collection<String> names() {
        return object.propertyNames();
    }

    /** Notes a fault unless the field has a value. */
    public Fields require(String name) {
        if (value(name) == null) {
            reject(name, Message.of("input.required"));
        }
        return this;
    }

    public @Nullable JsonNode value(String name) {
        known.add(name);
        JsonNode value = object.get(name);
        return value == null || value.isNull() ? null : value;
    }

    public @Nullable String text(String name, int maxLength) {
        return text(name, text -> withinLength(text, maxLength));
    }

    /** @param parser throws IllegalArgumentException with a message that goes on from the field's name */
    public <T> @Nullable T text(String name, Function<String, T> parser) {
        JsonNode value = value(name);
        return value == null ? null : parse(name, value, parser);
    }

    public @Nullable Boolean bool(String name) {
        JsonNode value = value(name);
        if (value == null) {
            return null;
        }
        return value.isBoolean()
                ? Boolean.valueOf(value.booleanValue())
                : reject(name, Message.of("input.not-boolean"));
    }

    public boolean bool(String name, boolean otherwise) {
        return requireNonNullElse(bool(name), otherwise);
    }

    public @Nullable Long number(String name, long min, long max) {
        JsonNode value = value(name);
        if (value == null) {
            return null;
        }
        if (value.isIntegralNumber()
                && value.canConvertToLong()
                && value.longValue() >= min
                && value.longValue() <= max) {
            return value.longValue();
        }
        return reject(name, Message.of("input.whole-number", min, max));
    }

    public @Nullable Integer integer(String name, int min, int max) {
        Long number = number(name, min, max);
        return number == null ? null : number.intValue();
    }

    public @Nullable Instant instant(String name) {
        return text(name, Fields::parseInstant);
    }

    /** The constant whose name, in lower case, the field holds. */
    public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return text(name, text -> parseChoice(text, type));
    }

    /** A list of strings, without those that are faulty. */
    public <T> List<T> texts(String name, int maxSize, Function<String, T> parser) {
        return list(name, maxSize, (path, item) -> parse(path, item, parser));
    }

    /** A list of objects, without those that are faulty or for which the reader returns null. */
    public <T> List<T> objects(String name, int maxSize, Reader<T> reader) {
        return list(name, maxSize, (path, item) -> {
            Fields child = child(path, item);
            return child == null ? null : reader.read(child);
        });
    }

    public @Nullable Fields object(String name) {
        JsonNode value = value(name);
        return value == null ? null : child(name, value);
    }

    public interface Reader<T> {
        @Nullable
        T read(Fields fields);
    }

    /** Notes a fault, and returns null for the value that could not be read. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> @Nullable T reject(String name, String text) {
        return reject(name, Message.verbatim(text));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T> @Nullable T reject(String name, Message message) {
        if (errors.size() < MAX_ERRORS) {
            errors.add(new Problem.FieldError(prefix + abbreviate(name, 100), message));
        }
        return null;
    }

    /** @throws ApiException naming every faulty and every unknown field */
    public void finish() {
        rejectUnknown();
        if (!errors.isEmpty()) {
            throw ApiException.invalid(errors);
        }
    }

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

    public static <E extends Enum<E>> E parseChoice(String text, Class<E> type) {
        List<String> names = EnumSet.allOf(type).stream()
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.contains(text)) {
            throw new InvalidValueException(Message.of("input.one-of", String.join(", ", names)));
        }
        return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
    }

    /** Text from a request, made fit to quote in an error: short, and with no half of a surrogate pair. */
    public static String abbreviate(String text, int maxLength) {
        String cut = text.length() <= maxLength ? text : text.substring(0, maxLength) + "…";
        return new String(cut.getBytes(UTF_8), UTF_8);
    }

    private interface Item<T> {
        @Nullable
        T read(String path, JsonNode item);
    }

    private <T> List<T> list(String name, int maxSize, Item<T> reader) {
        JsonNode value = value(name);
        List<T> items = new ArrayList<>();
        if (value != null && !value.isArray()) {
            reject(name, Message.of("input.not-a-list"));
        } else if (value != null && value.size() > maxSize) {
            reject(name, Message.of("input.too-many-items", maxSize));
        } else if (value != null) {
            for (int i = 0; i < value.size(); i++) {
                T item = reader.read(name + "[" + i + "]", value.get(i));
                if (item != null) {
                    items.add(item);
                }
            }
        }
        return items;
    }

    private <T> @Nullable T parse(String path, JsonNode value, Function<String, T> parser) {
        if (!value.isString()) {
            return reject(path, Message.of("input.not-a-string"));
        }
        String text = value.stringValue();
        if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            return reject(path, Message.of("input.half-surrogate"));
        }
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            return reject(path, InvalidValueException.reasonOf(e));
        }
    }

    private @Nullable Fields child(String path, JsonNode value) {
        if (!value.isObject()) {
            return reject(path, Message.of("input.not-an-object"));
        }
        Fields child = new Fields(value, prefix + path + ".", errors);
        children.add(child);
        return child;
    }

    private void rejectUnknown() {
        for (String name : names()) {
            if (!known.contains(name)) {
                reject(name, Message.of("input.unknown-field"));
            }
        }
        children.forEach(Fields::rejectUnknown);
    }
}
