package io.linkshard.create.console.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.console.ConsolePaths;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Converts between a form's inputs and one of the API's request records, by the types of the record's components. So a
 * new field needs no code here. An input is named by its path, such as {@code rules[0].when.os}.
 *
 * @param zone in which the form shows times
 */
public record FormBinder(Form form, ZoneId zone) {
    /** Lists that are shown as a checkbox for each value. Any other is one input with commas. */
    private static final Set<String> CHECKBOX_LISTS = Set.of("device", "os");

    /** A request that makes something. An empty input or checkbox leaves its field to the default. */
    public ObjectNode request(Class<? extends Record> type) {
        return readRecord("", type)
                .removeIf(value -> value.isNull()
                        || value.equals(BooleanNode.FALSE)
                        || (value.isObject() && value.valueStream().allMatch(JsonNode::isNull)));
    }

    /** A merge patch of the fields that the user changed. */
    public ObjectNode changes(Class<? extends Record> type) {
        return form.onlyChanged(readRecord("", type));
    }

    /** Shows the values that the view has for the request's fields. */
    void fill(Class<? extends Record> type, JsonNode view) {
        fillRecord("", type, view);
    }

    /** The kind of input for a field, as the template {@code parts} names it. */
    static String inputType(RecordComponent field) {
        if (field.getType() == Boolean.class) {
            return "tick";
        }
        return field.getType() == Instant.class ? "datetime-local" : isNumber(field) ? "numeric" : "text";
    }

    private ObjectNode readRecord(String prefix, Class<?> type) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        for (RecordComponent field : type.getRecordComponents()) {
            String name = field.getName();
            String input = prefix + name;
            if (field.getType() == Boolean.class) {
                json.put(name, form.any(input));
            } else if (field.getType() == Instant.class) {
                json.put(name, form.instant(input, zone));
            } else if (isNumber(field)) {
                json.set(name, form.number(input));
            } else if (field.getType().isRecord()) {
                json.set(name, readRecord(input + ".", field.getType()));
            } else if (field.getType() == Map.class) {
                readQuery(form.value(input), json.putObject(name));
            } else if (field.getType() != List.class) {
                json.put(name, form.text(input));
            } else if (itemType(field).isRecord()) {
                form.renumber(input);
                ArrayNode rows = json.putArray(name);
                form.rows(input).forEach(row -> rows.add(readRecord(row + ".", itemType(field))));
            } else {
                form.list(input).forEach(json.putArray(name)::add);
            }
        }
        return json;
    }

    private void fillRecord(String prefix, Class<?> type, JsonNode view) {
        for (RecordComponent field : type.getRecordComponents()) {
            String input = prefix + field.getName();
            JsonNode value = view.path(field.getName());
            if (value.isNull() || value.isMissingNode()) {
                continue;
            }
            if (field.getType() == Boolean.class) {
                form.with(input, value.asBoolean());
            } else if (field.getType() == Instant.class) {
                Instant instant = Json.MAPPER.treeToValue(value, Instant.class);
                form.with(input, LocalDateTime.ofInstant(instant, zone).truncatedTo(ChronoUnit.MINUTES));
            } else if (field.getType().isRecord()) {
                fillRecord(input + ".", field.getType(), value);
            } else if (field.getType() == Map.class) {
                form.with(input, queryText(value));
            } else if (field.getType() != List.class) {
                form.with(input, value.asString());
            } else if (itemType(field).isRecord()) {
                for (int i = 0; i < value.size(); i++) {
                    fillRecord(input + "[" + i + "].", itemType(field), value.get(i));
                }
            } else {
                List<String> items = value.valueStream().map(JsonNode::asString).toList();
                form.with(input, CHECKBOX_LISTS.contains(field.getName()) ? items : String.join(", ", items));
            }
        }
    }

    private static boolean isNumber(RecordComponent field) {
        return Number.class.isAssignableFrom(field.getType());
    }

    private static Class<?> itemType(RecordComponent list) {
        return (Class<?>) ((ParameterizedType) list.getGenericType()).getActualTypeArguments()[0];
    }

    private static String queryText(JsonNode query) {
        return query.properties().stream()
                .map(pair -> ConsolePaths.encode(pair.getKey()) + "="
                        + ConsolePaths.encode(pair.getValue().asString()))
                .collect(Collectors.joining("&"));
    }

    /** A name alone asks for any value. */
    private static void readQuery(String text, ObjectNode query) {
        for (String pair : text.strip().replaceFirst("^\\?", "").split("&")) {
            String[] halves = pair.split("=", 2);
            if (!pair.isEmpty()) {
                query.put(decode(halves[0]), halves.length == 1 ? "*" : decode(halves[1]));
            }
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.strip(), UTF_8);
        } catch (IllegalArgumentException e) {
            return text.strip();
        }
    }
}
