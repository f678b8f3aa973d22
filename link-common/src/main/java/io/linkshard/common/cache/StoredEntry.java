package io.linkshard.common.cache;

import io.linkshard.common.Json;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.internal.InternalApi;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * An entry's bytes in Redis. One that needs a {@link LinkEntry#level level} is stored as {@code [level, entry]}. A node
 * of a lower level cannot read that, and so asks the create service, which turns it down.
 */
final class StoredEntry {

    private StoredEntry() {}

    static byte[] write(LinkEntry entry) {
        return Json.write(entry.level() == 0 ? entry : List.of(entry.level(), entry));
    }

    static LinkEntry read(byte[] json) {
        if (json[0] != '[') {
            return Json.read(json, LinkEntry.class);
        }
        JsonNode pair = Json.MAPPER.readTree(json);
        if (pair.get(0).asInt() > InternalApi.LEVEL) {
            throw new IllegalStateException("The link needs a newer version, of level " + pair.get(0));
        }
        return Json.MAPPER.treeToValue(pair.get(1), LinkEntry.class);
    }
}
