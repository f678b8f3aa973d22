package io.linkshard.create.shlink;

import io.linkshard.common.Json;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.platform.input.Input;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the body of Shlink's create or edit into ours. As there, a field that means nothing is ignored. */
final class ShlinkFields {
    private static final Map<String, String> EDITABLE = Map.of(
            "longUrl", "url",
            "title", "title",
            "tags", "tags",
            "validSince", "startsAt",
            "validUntil", "expiresAt",
            "maxVisits", "maxClicks",
            "forwardQuery", "forwardQuery");
    private static final Map<String, String> FIXED =
            Map.of("customSlug", "code", "shortCodeLength", "length", "domain", "domain", "findIfExists", "reuse");

    /** Forms send these with every link, so only a value that asks for something is refused. */
    private static final List<String> UNSUPPORTED = List.of("crawlable", "pathPrefix", "deviceLongUrls");

    private ShlinkFields() {}

    static Input<LinkInput> newLink(ObjectNode body) {
        ObjectNode link =
                Json.MAPPER.createObjectNode().put("forwardQuery", true).put("reuse", false);
        ObjectNode given = rename(body, EDITABLE).setAll(rename(body, FIXED));
        return Input.ofJsonOrText(link.setAll(given.removeNulls()), LinkInput.class);
    }

    static Input<LinkPatch> patch(ObjectNode body) {
        return Input.ofJsonOrText(rename(body, EDITABLE), LinkPatch.class);
    }

    /** For an error's path, such as {@code tags[2]}. */
    static String theirName(String path) {
        String field = path.replaceFirst("\\[\\d+]$", "");
        return Stream.concat(EDITABLE.entrySet().stream(), FIXED.entrySet().stream())
                .filter(names -> names.getValue().equals(field))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(path);
    }

    private static ObjectNode rename(ObjectNode body, Map<String, String> names) {
        for (String field : UNSUPPORTED) {
            if (asksForSomething(body.path(field))) {
                throw ShlinkException.unsupported(field);
            }
        }
        ObjectNode renamed = Json.MAPPER.createObjectNode();
        body.forEachEntry((name, value) -> {
            if (names.containsKey(name)) {
                renamed.set(
                        names.get(name), value.isString() && value.stringValue().isBlank() ? null : value);
            }
        });
        return renamed;
    }

    private static boolean asksForSomething(JsonNode value) {
        return value.isContainer()
                ? value.valueStream().anyMatch(ShlinkFields::asksForSomething)
                : !value.isNull() && !List.of("", "false").contains(value.asString(""));
    }
}
