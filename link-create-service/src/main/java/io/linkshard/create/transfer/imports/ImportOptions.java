package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.Delimiter;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the user says about an import, from query parameters or a form.
 *
 * @param headerRow 0 for a file with no header; null to find it
 * @param columns a letter, a heading or "none", for the fields that are mapped by hand
 * @param defaults fields of a link, as the API takes them, for the rows that do not give their own
 * @param legacyDefaults the same with an expiry that has no time at the start of its day; see {@link ImportPlan}
 * @param zone null where none was named
 * @param given the options as they were sent
 */
record ImportOptions(
        boolean dryRun,
        boolean personal,
        Sheet.Hints hints,
        @Nullable Integer headerRow,
        Map<ImportField, String> columns,
        ObjectNode defaults,
        ObjectNode legacyDefaults,
        DateParser.@Nullable Order dateOrder,
        @Nullable ZoneId zone,
        Map<String, String> given,
        @Nullable Long continues,
        boolean skipClicks,
        @Nullable String visitsOf) {

    private static final int MAX_COLUMN_NAME = 255;
    private static final int MAX_LINK = 2_000;
    private static final int MAX_SHEET_NAME = 100;

    /** A blank value, as a form sends it, counts as absent. */
    static ImportOptions of(Map<String, String> values) {
        Map<String, String> given = new HashMap<>();
        values.forEach((name, value) -> given.put(name, value.equals("\t") ? value : value.strip()));
        Map<ImportField, String> columns = new TreeMap<>();
        for (ImportField field : ImportField.all()) {
            String column = given.remove(field.option());
            if (column != null && !column.isEmpty()) {
                columns.put(field, column);
            }
        }
        Input<ImportQuery> input = bind(given);
        ImportQuery query = input.unchecked();
        columns.forEach((field, column) ->
                input.parse(field.option(), column, text -> Text.withinLength(text, MAX_COLUMN_NAME)));
        Sheet.Hints hints = new Sheet.Hints(
                input.parse("encoding", query.encoding(), ImportOptions::charset),
                query.delimiter(),
                input.parse("sheet", query.sheet(), name -> Text.withinLength(name, MAX_SHEET_NAME)));
        ZoneId zone = input.parse("tz", query.tz(), ImportOptions::zone);
        List<String> tags = input.parse("tags", query.tags(), TagCell::read);
        input.parse("visitsOf", query.visitsOf(), link -> Text.withinLength(link, MAX_LINK));
        boolean personal = Objects.equals(query.personal(), true);
        if (personal && query.strategy() != null && query.strategy() != Strategy.RANDOM) {
            input.reject("strategy", Message.of("imports.personal-strategy"));
        }
        input.valid();

        ObjectNode legacyDefaults = defaults(input.json(), tags, personal);
        ObjectNode defaults = legacyDefaults.deepCopy();
        if (query.expiresAt() != null) {
            defaults.put(
                    "expiresAt",
                    dates(given)
                            .parseEnd(requireNonNull(given.get("expiresAt")))
                            .toString());
        }
        return new ImportOptions(
                Objects.equals(query.dryRun(), true),
                personal,
                hints,
                query.headerRow(),
                columns,
                defaults,
                legacyDefaults,
                query.dateOrder(),
                zone,
                new TreeMap<>(values),
                query.continues(),
                Objects.equals(query.skipClicks(), true),
                query.visitsOf());
    }

    /** Options may be spelled as cells are: {@code maxClicks=1,000}, {@code expiresAt=31.01.2030}. */
    private static Input<ImportQuery> bind(Map<String, String> given) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        given.forEach((name, text) -> json.put(name, text.isEmpty() ? null : text));
        DateParser dates = dates(given);
        Map<String, Message> errors = new LinkedHashMap<>();
        for (RecordComponent option : ImportQuery.class.getRecordComponents()) {
            String name = option.getName();
            String text = given.getOrDefault(name, "");
            try {
                if (!text.isEmpty()) {
                    json.set(
                            name,
                            TypedText.toJson(
                                    option.getType() == Delimiter.class
                                            ? Delimiter.parse(text).key()
                                            : text,
                                    option.getType(),
                                    dates));
                }
            } catch (IllegalArgumentException e) {
                json.remove(name);
                errors.put(name, InvalidValueException.reasonOf(e));
            }
        }
        Input<ImportQuery> input = Input.ofJson(json, ImportQuery.class);
        errors.forEach(input::reject);
        return input;
    }

    /** A wrong order or zone is left out here, and refused with the other options' errors. */
    private static DateParser dates(Map<String, String> given) {
        Input<ImportQuery> input = Input.ofText(
                Map.of("dateOrder", given.getOrDefault("dateOrder", ""), "tz", given.getOrDefault("tz", "")),
                ImportQuery.class);
        ZoneId zone = input.parse("tz", input.unchecked().tz(), ImportOptions::zone);
        return new DateParser(input.unchecked().dateOrder(), requireNonNullElse(zone, ZoneOffset.UTC));
    }

    /** Never reorder these: their order is part of every import's seed. */
    private static ObjectNode defaults(ObjectNode options, @Nullable List<String> tags, boolean personal) {
        ObjectNode defaults = Json.MAPPER.createObjectNode();
        Stream.of(
                        "url",
                        "domain",
                        "group",
                        "strategy",
                        "fallbackUrl",
                        "length",
                        "maxClicks",
                        "startsAt",
                        "expiresAt",
                        "forwardQuery",
                        "confirm",
                        "alphabet",
                        "forwardPath",
                        "clickIdParameter")
                .filter(options::hasNonNull)
                .forEach(name -> defaults.set(name, options.get(name)));
        if (tags != null) {
            defaults.set("tags", Json.MAPPER.valueToTree(tags));
        }
        return personal ? defaults.put("strategy", "random") : defaults;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(Message.of("imports.not-an-encoding"), e);
        }
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new InvalidValueException(Message.of("imports.not-a-time-zone"), e);
        }
    }
}
