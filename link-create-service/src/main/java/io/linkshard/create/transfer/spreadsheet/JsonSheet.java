package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/**
 * The answers of another shortener's API, with a row for each item. A file may hold one page, several one after the
 * other or in an array, or the bare items.
 */
final class JsonSheet implements Sheet {
    /** The fields in which those APIs wrap their lists. */
    private static final Set<String> WRAPPERS = Set.of("links", "shortUrls", "visits", "data");

    /** It forgives what joining pages by hand leaves behind. */
    private static final ObjectReader VALUES = Json.MAPPER
            .reader()
            .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Path file;
    private final Charset encoding;
    private final JsonSource source;

    JsonSheet(Path file, Charset encoding) throws IOException {
        this.file = file;
        this.encoding = encoding;
        List<JsonNode> first = new ArrayList<>();
        readItems((number, item) -> !first.add(item));
        source = first.stream()
                .flatMap(item -> JsonSource.of(item).stream())
                .findFirst()
                .orElseThrow(JsonSheet::unknown);
    }

    @Override
    public Format format() {
        return new Format("json", encoding.name(), null, List.of(), null);
    }

    @Override
    public SheetRow header() {
        return SheetRow.ofHeadings(source.headings());
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        readItems((number, item) -> {
            List<String> cells = source.cells(item);
            SheetRow row = SheetRow.of(number, cells, Map.of(), cells.size());
            return row == null || reader.test(row);
        });
    }

    @Override
    public void close() {}

    private void readItems(BiPredicate<Integer, JsonNode> reader) throws IOException {
        try (RowLimitReader text = new RowLimitReader(file, encoding);
                JsonParser json = VALUES.createParser(text)) {
            Walk walk = new Walk(text, json, reader);
            try {
                while (walk.wanted && json.nextToken() != null) {
                    walk.value();
                }
            } catch (JacksonException e) {
                throw ApiException.invalid(
                        "file",
                        Message.of(
                                "spreadsheet.broken-json",
                                json.currentLocation().getLineNr()));
            }
        }
    }

    private static ApiException unknown() {
        return Sheet.unreadable(Message.of("spreadsheet.unknown-json"));
    }

    /** Goes down through arrays and wrappers, and holds one item at a time. Jackson limits the depth. */
    private static final class Walk {
        private final RowLimitReader text;
        private final JsonParser json;
        private final BiPredicate<Integer, JsonNode> reader;
        private int items;
        boolean wanted = true;

        Walk(RowLimitReader text, JsonParser json, BiPredicate<Integer, JsonNode> reader) {
            this.text = text;
            this.json = json;
            this.reader = reader;
        }

        void value() {
            text.startRow(items + 1);
            if (json.currentToken() == JsonToken.START_ARRAY) {
                while (wanted && json.nextToken() != JsonToken.END_ARRAY) {
                    value();
                }
            } else if (json.currentToken() == JsonToken.START_OBJECT) {
                object();
            } else {
                throw unknown();
            }
        }

        private void object() {
            ObjectNode item = Json.MAPPER.createObjectNode();
            boolean wrapper = false;
            while (wanted && json.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = json.currentName();
                if (json.nextToken().isStructStart() && WRAPPERS.contains(name)) {
                    wrapper = true;
                    item.removeAll();
                    value();
                } else {
                    item.set(name, VALUES.readTree(json));
                }
            }
            if (!wrapper) {
                wanted = reader.test(++items, item);
            }
        }
    }
}
