package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.transfer.spreadsheet.Dates;
import io.linkshard.create.transfer.spreadsheet.Delimiter;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the user says about an import, from query parameters or a form.
 *
 * @param headerRow 0 for a file with no header; null to find it
 * @param columns a letter, a heading or "none", for the fields that are mapped by hand
 * @param defaults fields of a link, as the API takes them, for the rows that do not give their own
 * @param legacyDefaults the same with an expiry that has no time at the start of its day; see {@link Plan}
 * @param zone null where none was named
 */
record ImportOptions(
        boolean dryRun,
        boolean personal,
        Sheet.Hints hints,
        @Nullable Integer headerRow,
        Map<Field, String> columns,
        ObjectNode defaults,
        ObjectNode legacyDefaults,
        Dates.@Nullable Order dateOrder,
        @Nullable ZoneId zone) {

    /** A blank value, as a form sends it, says nothing. */
    static ImportOptions of(Map<String, String> values) {
        ObjectNode given = Json.MAPPER.createObjectNode();
        values.forEach(
                (name, value) -> given.put(name, value.equals("\t") ? value : value.isBlank() ? null : value.strip()));
        Fields in = new Fields(given);
        boolean dryRun = Objects.equals(in.text("dryRun", Values::flag), true);
        boolean personal = Objects.equals(in.text("personal", Values::flag), true);
        Sheet.Hints hints = new Sheet.Hints(
                in.text("encoding", ImportOptions::charset),
                in.text("delimiter", Delimiter::parse),
                in.text("sheet", 100));
        Integer headerRow = in.text("headerRow", text -> (int) Math.min(Integer.MAX_VALUE, Values.count(text)));
        Dates.Order order = in.choice("dateOrder", Dates.Order.class);
        ZoneId zone = in.text("tz", ImportOptions::zone);
        Map<Field, String> columns = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            String column = in.text(field.option(), 255);
            if (column != null) {
                columns.put(field, column);
            }
        }
        Dates dates = new Dates(order, requireNonNullElse(zone, ZoneOffset.UTC));
        ObjectNode defaults = defaults(in, dates);
        if (personal) {
            if (!defaults.path("strategy").asString("random").equals("random")) {
                in.reject("strategy", Message.of("imports.personal-strategy"));
            }
            defaults.put("strategy", "random");
        }
        in.finish();
        ObjectNode legacyDefaults = defaults.deepCopy();
        in.text(
                "expiresAt",
                text -> legacyDefaults.put("expiresAt", dates.parse(text).toString()));
        return new ImportOptions(dryRun, personal, hints, headerRow, columns, defaults, legacyDefaults, order, zone);
    }

    private static ObjectNode defaults(Fields in, Dates dates) {
        ObjectNode defaults = Json.MAPPER.createObjectNode();
        for (String name : List.of("url", "domain", "group", "strategy", "fallbackUrl")) {
            in.text(name, text -> defaults.put(name, text));
        }
        for (String name : List.of("length", "maxClicks")) {
            in.text(name, text -> defaults.put(name, Values.count(text)));
        }
        in.text("startsAt", text -> defaults.put("startsAt", dates.parse(text).toString()));
        in.text(
                "expiresAt",
                text -> defaults.put("expiresAt", dates.parseEnd(text).toString()));
        in.text("tags", text -> defaults.set("tags", Json.MAPPER.valueToTree(TagCell.read(text))));
        return defaults;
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
