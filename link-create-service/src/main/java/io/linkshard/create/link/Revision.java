package io.linkshard.create.link;

import io.linkshard.common.Json;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one edit changed, as {@code link_change_N} keeps it.
 *
 * @param fields as the link's owner sees them: a password shows only as being there or not
 * @param passwordHash only for {@link #revert}; null if the password did not change, or format version 1 wrote this
 */
public record Revision(
        Origin by, Map<String, Difference> fields, @Nullable Difference passwordHash) {

    private static final List<String> SWITCHES = Stream.of(LinkOptions.class.getRecordComponents())
            .filter(option -> option.getType() == boolean.class)
            .map(RecordComponent::getName)
            .toList();

    public record Difference(
            @Nullable JsonNode from, @Nullable JsonNode to) {}

    public static Revision between(Link before, Link after, Origin by) {
        if (by.channel().equals(Origin.ERASURE)) {
            return new Revision(by, Map.of("erased", new Difference(BooleanNode.FALSE, BooleanNode.TRUE)), null);
        }
        ObjectNode from = describe(before);
        ObjectNode to = describe(after);
        Map<String, Difference> fields = new TreeMap<>();
        Stream.concat(from.propertyNames().stream(), to.propertyNames().stream())
                .filter(name -> !Objects.equals(from.get(name), to.get(name)))
                .forEach(name -> fields.put(name, new Difference(from.get(name), to.get(name))));
        Difference passwordHash = fields.remove("passwordHash");
        if (passwordHash != null) {
            var nodes = Json.MAPPER.getNodeFactory();
            fields.put(
                    "password",
                    new Difference(
                            nodes.booleanNode(from.has("passwordHash")), nodes.booleanNode(to.has("passwordHash"))));
        }
        return new Revision(by, fields, passwordHash);
    }

    public boolean deletes() {
        Difference deleted = fields.get("deleted");
        return deleted != null && deleted.to() != null && deleted.to().asBoolean();
    }

    public boolean revertible() {
        return passwordHash != null || !fields.containsKey("password");
    }

    /** The link with this edit taken back. A ban is an administrator's, and stays as it is. */
    public Link revert(Link link, Instant now) {
        ObjectNode values = describe(link);
        fields.forEach((name, difference) -> values.set(name, difference.from()));
        if (passwordHash != null) {
            values.set("passwordHash", passwordHash.from());
        }
        values.removeNulls();
        LinkOptions options =
                Json.MAPPER.updateValue(new LinkOptions.Draft(), values).build();
        Link reverted = options.equals(link.options()) ? link : link.edited(options);
        if (!fields.containsKey("deleted")) {
            return reverted;
        }
        return deletes() ? reverted.restored() : reverted.deleted(now);
    }

    private static ObjectNode describe(Link link) {
        ObjectNode fields = Json.MAPPER.valueToTree(link.options());
        // The JSON leaves false out, and the owner should see false to true.
        SWITCHES.forEach(name -> fields.put(name, fields.path(name).asBoolean(false)));
        return fields.put("banned", link.banned()).put("deleted", link.deletedAt() != null);
    }
}
