package io.linkshard.create.link;

import io.linkshard.common.Json;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What one edit changed, as {@code link_change_N} keeps it. A password shows only as being there or not. */
public record Revision(Origin by, Map<String, Difference> fields) {

    public record Difference(
            @Nullable JsonNode from, @Nullable JsonNode to) {}

    public static Revision between(Link before, Link after, Origin by) {
        ObjectNode from = describe(before);
        ObjectNode to = describe(after);
        Map<String, Difference> fields = new TreeMap<>();
        Stream.concat(from.propertyNames().stream(), to.propertyNames().stream())
                .filter(name -> !Objects.equals(from.get(name), to.get(name)))
                .forEach(name -> fields.put(name, new Difference(from.get(name), to.get(name))));
        if (fields.remove("passwordHash") != null) {
            var nodes = Json.MAPPER.getNodeFactory();
            fields.put(
                    "password",
                    new Difference(
                            nodes.booleanNode(from.has("passwordHash")), nodes.booleanNode(to.has("passwordHash"))));
        }
        return new Revision(by, fields);
    }

    private static ObjectNode describe(Link link) {
        ObjectNode fields = Json.MAPPER.valueToTree(link.options());
        return fields.put("enabled", link.options().enabled())
                .put("forwardQuery", link.options().forwardQuery())
                .put("confirm", link.options().confirm())
                .put("banned", link.banned())
                .put("deleted", link.deletedAt() != null);
    }
}
