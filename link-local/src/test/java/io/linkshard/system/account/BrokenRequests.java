package io.linkshard.system.account;

import io.linkshard.system.Http;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Ways to spoil a good request, worked out from its route's description. */
final class BrokenRequests {
    private static final JsonMapper JSON = Http.JSON;
    private static final Map<String, List<String>> VALUES_BY_TYPE = Map.of(
            "string", List.of("\"text\"", "\"\"", "\"12\""),
            "integer", List.of("7", "-1"),
            "number", List.of("1.5", "1e300"),
            "boolean", List.of("true", "false"),
            "array", List.of("[]", "[[1]]"),
            "object", List.of("{}", "{\"a\": null}"));
    private static final List<String> ODD_TEXTS = List.of(
            "",
            " ",
            "\0",
            "a\r\nb",
            "%",
            "%zz",
            "'",
            "\"",
            "\\",
            "?",
            "#{x}",
            "${x}",
            "*",
            "..",
            "/",
            ":",
            "[",
            "@",
            "-1",
            "0",
            "null",
            "9223372036854775807",
            "99999999999999999999",
            "😀",
            "İ",
            "ǅ",
            "\u202e",
            "\uffff",
            "e\u0301",
            "ﷺ".repeat(60),
            "😀".repeat(100),
            "x".repeat(255),
            "x".repeat(600),
            "x".repeat(9000),
            "http://",
            "https://[",
            "mailto://",
            "tel:",
            "xn--",
            "0000-01-01T00:00:00Z",
            "+999999999-12-31T23:59:59Z",
            "9999-12-31T23:59:59-18:00",
            "9999-12-31",
            "1970-01-01",
            "2030-02-30",
            "+18:00");
    private static final List<Long> ODD_NUMBERS =
            List.of(0L, -1L, 1L, (long) Integer.MAX_VALUE, 1L << 31, Long.MAX_VALUE, Long.MIN_VALUE);

    private final UnsentRequest good;
    private final Route route;
    private final Random random;

    /** @param blame what the error must name */
    record Broken(UnsentRequest call, String blame) {}

    /** A place in the body, and how to put a value there. */
    private record Slot(String path, JsonNode schema, Function<JsonNode, JsonNode> bodyWith) {}

    BrokenRequests(UnsentRequest good, Random random) {
        this.good = good;
        this.route = good.route();
        this.random = random;
    }

    /** Requests that must be refused. */
    List<Broken> wrong() {
        List<Broken> all = new ArrayList<>();
        for (JsonNode parameter : parameters("query")) {
            String name = parameter.path("name").asString();
            if (!route.typeOf(parameter.path("schema")).equals("string")) {
                all.add(new Broken(good.withQuery(name, pick(List.of("many", "1.5", "9".repeat(30)))), name));
            }
        }
        if (!(good.body() instanceof ObjectNode body)) {
            return all;
        }
        boolean json = route.bodyType().endsWith("json");
        if (json) {
            brokenJson(body.toString()).forEach(text -> all.add(new Broken(good.withBody(text), "body")));
        }
        all.add(new Broken(good.withBody(body.deepCopy().put("surprise", "x")), "surprise"));
        for (JsonNode name : route.resolve(route.body().path("schema")).path("required")) {
            all.add(new Broken(good.withBody(body.deepCopy().without(name.asString())), name.asString()));
        }
        for (Slot slot : slots()) {
            String type = route.typeOf(slot.schema());
            List<JsonNode> values = new ArrayList<>();
            if (json) {
                VALUES_BY_TYPE.keySet().stream()
                        .sorted()
                        .filter(other -> !other.equals(type))
                        .forEach(other -> values.add(JSON.readTree(pick(VALUES_BY_TYPE.get(other)))));
                Collections.shuffle(values, random);
                values.subList(2, values.size()).clear();
            }
            if (slot.path().startsWith("filter.") && type.equals("integer")) {
                // A filter may spell a number as a query does, so it takes other text to be wrong.
                values.replaceAll(value -> value.equals(JSON.readTree("\"12\"")) ? JSON.readTree("\"12x\"") : value);
            }
            oversized(type).ifPresent(values::add);
            values.forEach(
                    value -> all.add(new Broken(good.withBody(slot.bodyWith().apply(value)), slot.path())));
        }
        return all;
    }

    /** Requests with values of the right type that nobody expects. Some are good. */
    List<UnsentRequest> odd(int each) {
        List<UnsentRequest> all = new ArrayList<>();
        String[] template = route.path().split("/");
        for (int round = 0; round < each; round++) {
            for (int i = 0; i < template.length; i++) {
                String[] segments = good.path().split("/");
                segments[i] = Http.encode(oddText());
                if (template[i].startsWith("{")) {
                    all.add(good.withPath(String.join("/", segments)));
                }
            }
            for (JsonNode parameter : parameters("query")) {
                boolean number = route.typeOf(parameter.path("schema")).equals("integer");
                all.add(good.withQuery(
                        parameter.path("name").asString(),
                        number ? pick(ODD_NUMBERS).toString() : oddText()));
            }
            for (Slot slot : slots()) {
                Object value = switch (route.typeOf(slot.schema())) {
                    case "string" -> oddText();
                    case "integer" -> pick(ODD_NUMBERS);
                    default -> null;
                };
                all.add(good.withBody(
                        slot.bodyWith().apply(value == null ? JSON.nullNode() : JSON.valueToTree(value))));
            }
            if (good.body() instanceof String file) {
                all.add(good.withBody(noise()));
                all.add(good.withBody(file + oddText()));
            }
        }
        return all;
    }

    Map<String, String> oddHeaders() {
        Map<String, String> headers =
                new TreeMap<>(Map.of("Accept", pick(List.of("text/html", "application/xml", "nonsense", "*/*;q=x"))));
        parameters("header")
                .forEach(header ->
                        headers.put(header.path("name").asString(), pick(List.of("", "\"", ",,", "x".repeat(4000)))));
        return headers;
    }

    private List<Object> brokenJson(String text) {
        return List.of(
                "",
                text.substring(0, 1 + random.nextInt(text.length() - 1)),
                text + pick(List.of("}", "{}", ",", "x")),
                pick(List.of("[]", "null", "7", "\"text\"")),
                "{\"a\": 1, \"a\": 2}",
                "{\"a\":" + "[".repeat(5000),
                "{\"a\":" + "9".repeat(5000) + "}",
                "{\"" + "k".repeat(100_000) + "\"",
                noise());
    }

    private Optional<JsonNode> oversized(String type) {
        return switch (type) {
            case "string" ->
                Optional.of(JSON.stringNode("https://example.com/" + "x".repeat(9000 + random.nextInt(50_000))));
            case "integer" -> Optional.of(JSON.readTree("9".repeat(20 + random.nextInt(50))));
            case "array" -> Optional.of(JSON.valueToTree(Collections.nCopies(2000 + random.nextInt(1000), "x")));
            default -> Optional.empty();
        };
    }

    private List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        if (good.body() instanceof ObjectNode body) {
            addSlotsWithin(new Slot("", route.body().path("schema"), value -> value), body, slots);
        }
        return slots;
    }

    private void addSlotsWithin(Slot outer, JsonNode current, List<Slot> slots) {
        JsonNode schema = route.resolve(outer.schema());
        if (schema.has("items")) {
            Slot item = new Slot(
                    outer.path() + "[0]",
                    schema.path("items"),
                    value -> outer.bodyWith().apply(JSON.createArrayNode().add(value)));
            slots.add(item);
            addSlotsWithin(item, current.path(0), slots);
        }
        schema.path("properties").forEachEntry((name, property) -> {
            ObjectNode siblings = current instanceof ObjectNode object ? object : JSON.createObjectNode();
            Slot field = new Slot(
                    (outer.path().isEmpty() ? "" : outer.path() + ".") + name,
                    property,
                    value -> outer.bodyWith().apply(siblings.deepCopy().set(name, value)));
            slots.add(field);
            addSlotsWithin(field, current.path(name), slots);
        });
    }

    private List<JsonNode> parameters(String in) {
        return route.operation()
                .path("parameters")
                .valueStream()
                .filter(parameter -> parameter.path("in").asString().equals(in))
                .toList();
    }

    private String oddText() {
        return random.nextInt(4) == 0 ? pick(ODD_TEXTS) + pick(ODD_TEXTS) : pick(ODD_TEXTS);
    }

    private byte[] noise() {
        byte[] bytes = new byte[8 + random.nextInt(200)];
        random.nextBytes(bytes);
        return bytes;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
