package io.linkshard.system.account;

import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** One operation of the OpenAPI description that the service gives. */
record Route(String method, String path, JsonNode operation, JsonNode description) {
    static List<Route> all(TestStack stack) {
        JsonNode description = stack.api().get("/api/openapi.json").expect(200).json();
        List<Route> routes = new ArrayList<>();
        description
                .path("paths")
                .forEachEntry((path, verbs) -> verbs.forEachEntry((verb, operation) ->
                        routes.add(new Route(verb.toUpperCase(Locale.ROOT), path, operation, description))));
        return routes;
    }

    /** Such as {@code GET /links/{code}}. */
    String name() {
        return method + " " + path.replace("/api/v1", "");
    }

    /** The first media type that the route takes; null if it takes no body. */
    String bodyType() {
        return operation.at("/requestBody/content").propertyNames().stream()
                .findFirst()
                .orElse(null);
    }

    JsonNode body() {
        return operation.at("/requestBody/content").path(String.valueOf(bodyType()));
    }

    /** The schema behind references, without the choice of null. */
    JsonNode resolve(JsonNode schema) {
        if (schema.has("anyOf")) {
            return resolve(schema.path("anyOf").get(0));
        }
        return schema.has("$ref")
                ? description.at(schema.path("$ref").asString().substring(1))
                : schema;
    }

    /** Empty for a schema that takes anything. */
    String typeOf(JsonNode schema) {
        JsonNode type = resolve(schema).path("type");
        return type.isArray() ? type.get(0).asString() : type.asString("");
    }

    /** Where a successful answer departs from the description. */
    List<String> departures(Response answer) {
        JsonNode described = operation.path("responses").path(Integer.toString(answer.status()));
        if (described.isMissingNode()) {
            return List.of("the status " + answer.status());
        }
        List<String> found = new ArrayList<>();
        String type = String.valueOf(answer.header("Content-Type")).replaceFirst(";.*", "");
        if (answer.status() != 204 && !described.path("content").has(type)) {
            found.add("the media type " + type);
        } else if (type.equals("application/json")) {
            compare(
                    "answer",
                    answer.json(),
                    described.path("content").path(type).path("schema"),
                    found);
        }
        return found;
    }

    private void compare(String where, JsonNode value, JsonNode given, List<String> found) {
        JsonNode schema = resolve(given);
        boolean fits = value.isNull()
                ? given.isEmpty() || given.has("anyOf") || given.path("type").isArray()
                : switch (typeOf(given)) {
                    case "string" ->
                        value.isString()
                                && (!schema.has("enum")
                                        || schema.path("enum").values().contains(value));
                    case "integer" -> value.isIntegralNumber();
                    case "number" -> value.isNumber();
                    case "boolean" -> value.isBoolean();
                    case "array" -> value.isArray();
                    case "object" -> value.isObject();
                    default -> true;
                };
        if (!fits) {
            found.add(where + " is " + value);
        } else if (value.isArray()) {
            value.forEach(item -> compare(where + "[]", item, schema.path("items"), found));
        } else if (value.isObject()) {
            schema.path("required")
                    .valueStream()
                    .map(JsonNode::asString)
                    .filter(name -> !value.has(name))
                    .forEach(name -> found.add(where + " lacks " + name));
            value.forEachEntry((name, field) -> {
                if (schema.has("properties") && !schema.path("properties").has(name)) {
                    found.add(where + " also has " + name);
                } else {
                    compare(
                            where + "." + name,
                            field,
                            schema.has("properties")
                                    ? schema.path("properties").path(name)
                                    : schema.path("additionalProperties"),
                            found);
                }
            });
        }
    }
}
