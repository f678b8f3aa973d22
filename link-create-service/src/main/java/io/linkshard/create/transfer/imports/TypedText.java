package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import java.time.Instant;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Turns text as people type it into the JSON value that a request's field of some Java type takes. */
final class TypedText {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private TypedText() {}

    /** @throws InvalidValueException if the text is no value of the type */
    static JsonNode toJson(String text, Class<?> type, DateParser dates) {
        if (type == String.class || type.isEnum()) {
            return NODES.stringNode(text);
        } else if (type == Boolean.class) {
            return NODES.booleanNode(CellValues.flag(text));
        } else if (type == Integer.class) {
            return NODES.numberNode((int) Math.min(Integer.MAX_VALUE, CellValues.count(text)));
        } else if (type == Long.class) {
            return NODES.numberNode(CellValues.count(text));
        } else if (type == Instant.class) {
            return NODES.stringNode(dates.parse(text).toString());
        }
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException e) {
            throw new InvalidValueException(Message.of("imports.not-json"), e);
        }
    }
}
