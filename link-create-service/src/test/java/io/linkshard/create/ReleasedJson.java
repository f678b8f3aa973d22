package io.linkshard.create;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** For JSON that a release stored in MySQL, and that its instances still read during a rolling upgrade. */
public final class ReleasedJson {

    private ReleasedJson() {}

    /** Reads the JSON, and checks that writing the result gives every field of it again. New fields may appear. */
    public static <T> T readAndRewrite(String json, Class<T> type) {
        JsonNode released = Json.MAPPER.readTree(json);
        T value = Json.MAPPER.readValue(json, type);
        JsonNode rewritten = Json.MAPPER.readTree(Json.write(value));
        removeNewFields(rewritten, released);
        assertThat(rewritten.toString()).isEqualTo(released.toString());
        return value;
    }

    private static void removeNewFields(JsonNode rewritten, JsonNode released) {
        if (rewritten instanceof ObjectNode object) {
            object.retain(released.propertyNames());
            object.forEachEntry((name, value) -> removeNewFields(value, released.get(name)));
        }
        for (int i = 0; rewritten.isArray() && i < rewritten.size(); i++) {
            removeNewFields(rewritten.get(i), released.path(i));
        }
    }
}
