package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A link's tags in one cell: {@code sms|spring}, or a JSON array where a tag holds a separator itself. */
public final class TagCell {
    private static final Pattern SEPARATOR = Pattern.compile("[|,;，；、\n]");

    private TagCell() {}

    public static String write(List<String> tags) {
        boolean plain = tags.stream()
                .noneMatch(tag -> tag.startsWith("[") || SEPARATOR.matcher(tag).find());
        return plain ? String.join("|", tags) : Json.MAPPER.writeValueAsString(tags);
    }

    /** Bars, where there are any, are the only separator: Shlink's tags may hold commas. */
    static List<String> read(String cell) {
        if (cell.startsWith("[\"") || cell.equals("[]")) {
            try {
                return Json.MAPPER
                        .readTree(cell)
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList();
            } catch (JacksonException e) {
                throw new InvalidValueException(Message.of("imports.not-a-tag-list"), e);
            }
        }
        return Stream.of(cell.contains("|") ? cell.split("\\|") : SEPARATOR.split(cell))
                .map(CellValues::trim)
                .filter(tag -> !tag.isEmpty())
                .toList();
    }
}
