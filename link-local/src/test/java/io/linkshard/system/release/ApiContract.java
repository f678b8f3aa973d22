package io.linkshard.system.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What an OpenAPI document promises to a program, as one line for each route, parameter and field. References are
 * followed, so the names of schemas play no part.
 */
final class ApiContract {

    private static final List<String> METHODS = List.of("get", "head", "post", "put", "patch", "delete");

    private final JsonNode document;
    private final Set<String> promises = new TreeSet<>();
    private final Set<Demand> demands = new TreeSet<>();

    /** An input that is required wherever its parent, a route or an object, is used. */
    private record Demand(String parent, String input) implements Comparable<Demand> {
        @Override
        public int compareTo(Demand other) {
            return input.compareTo(other.input);
        }
    }

    ApiContract(JsonNode document) {
        this.document = document;
        document.path("paths")
                .forEachEntry((path, item) -> METHODS.stream()
                        .filter(item::has)
                        .forEach(method -> route(
                                method.toUpperCase(Locale.ROOT) + " " + path.replaceAll("\\{\\w+}", "{}"),
                                item,
                                item.get(method))));
    }

    /** What a program written against the release can no longer rely on. */
    List<String> breaksOf(ApiContract released) {
        List<String> breaks = new ArrayList<>();
        released.promises.stream()
                .filter(promise -> !promises.contains(promise))
                .forEach(promise -> breaks.add("gone or changed: " + promise));
        demands.stream()
                .filter(demand -> released.promises.contains(demand.parent()) && !released.demands.contains(demand))
                .forEach(demand -> breaks.add("newly required: " + demand.input()));
        return breaks;
    }

    private void route(String route, JsonNode pathItem, JsonNode operation) {
        promises.add(route);
        Stream.of(pathItem, operation)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(this::resolve)
                .filter(parameter -> !parameter.path("in").asString().equals("path"))
                .forEach(parameter -> {
                    String place = route + " " + parameter.path("in").asString() + " "
                            + parameter.path("name").asString();
                    schema(place, parameter.path("schema"), true, List.of());
                    if (parameter.path("required").asBoolean(false)) {
                        demands.add(new Demand(route, place));
                    }
                });
        content(route + " takes", resolve(operation.path("requestBody")), true);
        operation.path("responses").forEachEntry((status, response) -> {
            promises.add(route + " answers " + status);
            content(route + " answers " + status, resolve(response), false);
        });
    }

    private void content(String place, JsonNode body, boolean input) {
        body.path("content")
                .forEachEntry(
                        (type, media) -> schema(place + " " + type + " $", media.path("schema"), input, List.of()));
    }

    /** @param enclosing the references on the way here, at which a schema that holds itself stops */
    private void schema(String place, JsonNode schema, boolean input, List<String> enclosing) {
        promises.add(place);
        if (schema.has("$ref")) {
            String reference = schema.get("$ref").asString();
            if (!enclosing.contains(reference)) {
                schema(
                        place,
                        resolve(schema),
                        input,
                        Stream.concat(enclosing.stream(), Stream.of(reference)).toList());
            }
        }
        Stream.of("allOf", "anyOf", "oneOf")
                .flatMap(keyword -> schema.path(keyword).valueStream())
                .forEach(part -> schema(place, part, input, enclosing));
        JsonNode type = schema.path("type");
        (type.isString() ? Stream.of(type) : type.valueStream())
                .map(JsonNode::asString)
                .filter(name -> !name.equals("null"))
                .forEach(name -> promises.add(place + " is " + name));
        if (schema.path("format").asString("").equals("date-time")) {
            promises.add(place + " is a time");
        }
        schema.path("enum")
                .valueStream()
                .filter(value -> !value.isNull())
                .forEach(value -> promises.add(place + " may be " + value));
        schema.path("properties").forEachEntry((name, field) -> schema(place + "." + name, field, input, enclosing));
        if (schema.path("items").isObject()) {
            schema(place + "[]", schema.get("items"), input, enclosing);
        }
        if (!schema.path("additionalProperties").isEmpty()) {
            schema(place + ".*", schema.get("additionalProperties"), input, enclosing);
        }
        if (input) {
            schema.path("required").forEach(name -> demands.add(new Demand(place, place + "." + name.asString())));
        }
    }

    private JsonNode resolve(JsonNode node) {
        return node.has("$ref")
                ? document.requiredAt(node.get("$ref").asString().substring(1))
                : node;
    }
}
