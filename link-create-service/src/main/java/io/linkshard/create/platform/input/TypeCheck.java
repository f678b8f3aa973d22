package io.linkshard.create.platform.input;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import jakarta.validation.constraints.Size;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Compares JSON with a record's types before Jackson binds it, because Jackson stops at the first mismatch. The result
 * is a copy that is sure to bind: unknown fields are left out, and values of the wrong type are null.
 *
 * <p>So are lists past their {@code @Size}. Jakarta Validation would go on to check every item of those, and a
 * body with a hundred thousand wrong items would fill the heap with its findings.
 */
final class TypeCheck {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final FieldErrors errors;
    private final boolean text;

    TypeCheck(FieldErrors errors, boolean text) {
        this.errors = errors;
        this.text = text;
    }

    ObjectNode record(JsonNode given, Class<?> type, String prefix) {
        Map<String, RequestField> fields = RequestField.of(type);
        ObjectNode copy = NODES.objectNode();
        for (Map.Entry<String, JsonNode> property : given.properties()) {
            String name = property.getKey();
            RequestField field = fields.get(name);
            if (field == null) {
                errors.add(prefix + Text.abbreviate(name, 100), Message.of("input.unknown-field"));
            } else if (!property.getValue().isNull()) {
                JsonNode value = value(property.getValue(), field.type(), field, prefix + name);
                if (!value.isNull()) {
                    copy.set(name, value);
                }
            } else if (field.notCleared()) {
                errors.add(prefix + name, Message.of("input.required"));
            }
        }
        return copy;
    }

    /** @param field null for an item of a list or a map */
    private JsonNode value(JsonNode given, Type type, @Nullable RequestField field, String path) {
        try {
            if (type instanceof ParameterizedType generic) {
                Size size = field == null ? null : field.size();
                boolean isList = generic.getRawType() == List.class;
                if (size != null && isList && given.isArray() && given.size() > size.max()) {
                    throw new InvalidValueException(Constraints.message(size, size.message()));
                }
                Type[] arguments = generic.getActualTypeArguments();
                return isList ? list(given, arguments[0], path) : map(given, arguments[1], path);
            }
            Class<?> plain = (Class<?>) type;
            return plain.isRecord()
                    ? record(object(given), plain, path + ".")
                    : scalar(given, plain, field == null ? null : field.range());
        } catch (IllegalArgumentException e) {
            errors.add(path, e);
            return NODES.nullNode();
        }
    }

    private ArrayNode list(JsonNode given, Type itemType, String path) {
        if (!given.isArray()) {
            throw new InvalidValueException(Message.of("input.not-a-list"));
        }
        ArrayNode copy = NODES.arrayNode(given.size());
        for (int i = 0; i < given.size(); i++) {
            copy.add(value(given.get(i), itemType, null, path + "[" + i + "]"));
        }
        return copy;
    }

    private ObjectNode map(JsonNode given, Type valueType, String path) {
        ObjectNode copy = NODES.objectNode();
        object(given).forEachEntry((key, value) -> {
            String entry = path + "." + Text.abbreviate(key, 100);
            if (value.isNull()) {
                errors.add(entry, Message.of("input.required"));
            }
            copy.set(key, value.isNull() ? value : value(value, valueType, null, entry));
        });
        return copy;
    }

    private JsonNode scalar(JsonNode given, Class<?> type, @Nullable Range range) {
        if (type == String.class) {
            string(given);
            return given;
        } else if (type == Boolean.class) {
            return bool(given);
        } else if (type == Integer.class) {
            return number(given, range, Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (type == Long.class) {
            return number(given, range, Long.MIN_VALUE, Long.MAX_VALUE);
        } else if (type == Instant.class) {
            return NODES.stringNode(Text.parseInstant(string(given)).toString());
        } else if (type.isEnum()) {
            return Json.MAPPER.valueToTree(Text.parseChoice(string(given), type));
        } else if (type == JsonNode.class) {
            return given;
        }
        throw new IllegalStateException("A request record cannot have a component of type " + type.getName());
    }

    private JsonNode bool(JsonNode given) {
        if (given.isBoolean()) {
            return given;
        }
        if (text && given.isString() && given.asString().matches("true|false")) {
            return NODES.booleanNode(given.asString().equals("true"));
        }
        throw new InvalidValueException(Message.of("input.not-boolean"));
    }

    private JsonNode number(JsonNode given, @Nullable Range range, long min, long max) {
        JsonNode number = text && given.isString() && given.asString().matches("-?[0-9]{1,18}")
                ? NODES.numberNode(Long.parseLong(given.asString()))
                : given;
        if (number.isIntegralNumber()
                && number.canConvertToLong()
                && number.longValue() >= min
                && number.longValue() <= max) {
            return number;
        }
        throw new InvalidValueException(
                range == null ? Message.of("input.not-whole-number") : Constraints.message(range, range.message()));
    }

    private static JsonNode object(JsonNode given) {
        if (!given.isObject()) {
            throw new InvalidValueException(Message.of("input.not-an-object"));
        }
        return given;
    }

    private static String string(JsonNode given) {
        if (!given.isString()) {
            throw new InvalidValueException(Message.of("input.not-a-string"));
        }
        if (Text.hasLoneSurrogate(given.stringValue())) {
            throw new InvalidValueException(Message.of("input.half-surrogate"));
        }
        return given.stringValue();
    }
}
