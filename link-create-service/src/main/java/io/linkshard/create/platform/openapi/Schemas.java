package io.linkshard.create.platform.openapi;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** JSON Schemas of Java types. Each record becomes a named component. */
final class Schemas {
    private final Map<String, String> namesByType = new HashMap<>();
    private final SortedMap<String, ObjectNode> components = new TreeMap<>();

    Map<String, ObjectNode> components() {
        return components;
    }

    ObjectNode of(ResolvableType type) {
        Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        ObjectNode schema = Json.MAPPER.createObjectNode();
        if (raw == String.class || raw == Message.class) {
            schema.put("type", "string");
        } else if (raw == Boolean.class) {
            schema.put("type", "boolean");
        } else if (raw == Integer.class || raw == Long.class) {
            schema.put("type", "integer").put("format", raw == Long.class ? "int64" : "int32");
        } else if (raw == Double.class) {
            schema.put("type", "number");
        } else if (raw == Instant.class || raw == OffsetDateTime.class) {
            schema.put("type", "string").put("format", "date-time");
        } else if (raw == LocalDate.class) {
            schema.put("type", "string").put("format", "date");
        } else if (raw == byte[].class) {
            schema.put("type", "string").put("format", "binary");
        } else if (raw.isEnum()) {
            ArrayNode values = schema.put("type", "string").putArray("enum");
            Stream.of(raw.getEnumConstants())
                    .forEach(value -> values.add(((Enum<?>) value).name().toLowerCase(Locale.ROOT)));
        } else if (Collection.class.isAssignableFrom(raw)) {
            schema.put("type", "array").set("items", of(type.asCollection().getGeneric(0)));
        } else if (Map.class.isAssignableFrom(raw)) {
            schema.put("type", "object")
                    .set("additionalProperties", of(type.asMap().getGeneric(1)));
        } else if (raw == ObjectNode.class) {
            schema.put("type", "object");
        } else if (raw.isRecord()) {
            schema.put("$ref", "#/components/schemas/" + component(type));
        } else if (raw != JsonNode.class && raw != Object.class) {
            throw new IllegalStateException("No schema is known for " + type + "; give its route's @Doc an answer");
        }
        return schema;
    }

    static boolean optional(RecordComponent field) {
        return field.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** Adds what the annotation says to a schema. */
    static ObjectNode explain(ObjectNode schema, @Nullable About about) {
        if (about != null && !about.value().isEmpty()) {
            schema.put("description", about.value());
        }
        if (about != null && !about.example().isEmpty()) {
            boolean text = schema.path("type").toString().contains("string");
            schema.putArray("examples")
                    .add(text ? schema.stringNode(about.example()) : Json.MAPPER.readTree(about.example()));
        }
        return schema;
    }

    private String component(ResolvableType type) {
        String known = namesByType.get(type.toString());
        if (known != null) {
            return known;
        }
        Class<?> raw = type.toClass();
        String name = (type.hasGenerics() ? component(type.getGeneric(0)) : "")
                + raw.getSimpleName().replaceFirst("View$", "");
        if (components.containsKey(name)) {
            name = StringUtils.capitalize(StringUtils.unqualify(raw.getPackageName())) + name;
        }
        ObjectNode schema = Json.MAPPER.createObjectNode().put("type", "object");
        if (components.putIfAbsent(name, schema) != null) {
            throw new IllegalStateException("Two records would both be described as " + name);
        }
        namesByType.put(type.toString(), name);
        ObjectNode properties = schema.putObject("properties");
        for (RecordComponent field : raw.getRecordComponents()) {
            if (field.getAccessor().isAnnotationPresent(JsonIgnore.class)) {
                continue;
            }
            JsonProperty renamed = field.getAccessor().getAnnotation(JsonProperty.class);
            String fieldName = renamed == null ? field.getName() : renamed.value();
            ObjectNode value = of(ResolvableType.forType(field.getGenericType(), type));
            properties.set(
                    fieldName, explain(optional(field) ? orNull(value) : value, field.getAnnotation(About.class)));
            boolean mayBeLeftOut = raw.isAnnotationPresent(JsonInclude.class)
                    || field.getAccessor().isAnnotationPresent(JsonInclude.class);
            if (!optional(field) && !mayBeLeftOut) {
                schema.withArrayProperty("required").add(fieldName);
            }
        }
        return name;
    }

    private static ObjectNode orNull(ObjectNode schema) {
        if (schema.has("$ref")) {
            ObjectNode either = schema.objectNode();
            either.putArray("anyOf").add(schema).addObject().put("type", "null");
            return either;
        }
        if (schema.has("type")) {
            String type = schema.get("type").asString();
            schema.putArray("type").add(type).add("null");
        }
        if (schema.has("enum")) {
            schema.withArrayProperty("enum").addNull();
        }
        return schema;
    }
}
