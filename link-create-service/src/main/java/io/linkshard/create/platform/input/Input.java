package io.linkshard.create.platform.input;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request record together with what is wrong with it. Jackson binds the record and Jakarta Validation checks it. The
 * code that takes the request adds the checks that need a service, and then calls {@link #valid}, so the caller learns
 * of every error at once.
 *
 * <p>A controller declares a parameter of this type for its body, or with {@link FromQuery} for its query. Nothing is
 * read until it is used, so a permission that is checked first is also reported first.
 *
 * <p>A record's components are strings, {@code Boolean}, {@code Integer}, {@code Long}, {@code Instant}, enums, lists,
 * maps of strings, other records, or {@code JsonNode} for a value that is bound later.
 */
public final class Input<T extends Record> {
    private static final JsonMapper MAPPER =
            Json.MAPPER.rebuild().enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE).build();

    private final Class<T> type;
    private final Supplier<ObjectNode> source;
    private final boolean text;
    private final FieldErrors errors;
    private @Nullable ObjectNode json;
    private @Nullable T value;

    /** @param text whether numbers and booleans are spelt as text */
    Input(Class<T> type, Supplier<ObjectNode> source, boolean text) {
        this.type = type;
        this.source = source;
        this.text = text;
        this.errors = new FieldErrors(RequestField.of(type).keySet());
    }

    public static <T extends Record> Input<T> ofJson(ObjectNode json, Class<T> type) {
        return new Input<>(type, () -> json, false);
    }

    /** From a form or a row. A blank value counts as null. */
    public static <T extends Record> Input<T> ofText(Map<String, String> values, Class<T> type) {
        return new Input<>(type, () -> textObject(values), true);
    }

    /** From JSON in which a number or a boolean may also be spelt as text, as in a query. */
    public static <T extends Record> Input<T> ofJsonOrText(ObjectNode json, Class<T> type) {
        return new Input<>(type, () -> json, true);
    }

    /** From a record that code has made. Its null components are absent. */
    @SuppressWarnings("unchecked")
    public static <T extends Record> Input<T> of(T request) {
        return ofJson(MAPPER.valueToTree(request), (Class<T>) request.getClass());
    }

    /** @throws ApiException naming every field that is wrong or unknown */
    public T valid() {
        T request = unchecked();
        errors.throwIfAny();
        return request;
    }

    /** The record for further checks. Any component may be null here, as may a list's item of the wrong type. */
    public T unchecked() {
        if (value == null) {
            value = MAPPER.treeToValue(new TypeCheck(errors, text).record(json(), type, ""), type);
            Constraints.check(value, errors);
        }
        return value;
    }

    /** Whether the field was given, even as null. In a merge patch, null clears a field and absence keeps it. */
    public boolean has(String field) {
        return json().has(field);
    }

    /** The request as it was sent. */
    public ObjectNode json() {
        if (json == null) {
            json = source.get();
        }
        return json;
    }

    /**
     * Converts a field's value, unless it is null or already known to be wrong.
     *
     * @param field a path such as {@code rules[0].url}
     * @param parser refuses a value with an {@code InvalidValueException}
     * @return null if there is no value or it is wrong
     */
    public <V, R> @Nullable R parse(String field, @Nullable V given, Function<V, ? extends @Nullable R> parser) {
        if (given == null || errors.covers(field)) {
            return null;
        }
        try {
            return parser.apply(given);
        } catch (IllegalArgumentException e) {
            errors.add(field, e);
            return null;
        }
    }

    /**
     * As {@link #parse}, for each item of a list. The parser is also given the item's path, such as {@code rules[0]}.
     *
     * @return the items that are right and for which the parser returned a value
     */
    public <V, R> List<R> parseEach(String field, @Nullable List<V> given, BiFunction<String, V, @Nullable R> parser) {
        List<R> parsed = new ArrayList<>();
        for (int i = 0; given != null && i < given.size(); i++) {
            String path = field + "[" + i + "]";
            R item = parse(path, given.get(i), each -> parser.apply(path, each));
            if (item != null) {
                parsed.add(item);
            }
        }
        return parsed;
    }

    /** Notes an error, which {@link #valid} will throw with the others. It replaces "is not a known field". */
    public void reject(String field, Message message) {
        unchecked();
        errors.removeUnknown(field);
        errors.add(field, message);
    }

    static ObjectNode textObject(Map<String, String> values) {
        ObjectNode object = MAPPER.createObjectNode();
        values.forEach((name, given) -> object.put(name, given.isBlank() ? null : given));
        return object;
    }
}
