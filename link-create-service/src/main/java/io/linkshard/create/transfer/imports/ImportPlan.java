package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How an import's rows become links. It is settled before the job starts and stored with it.
 *
 * <p>A stored plan must always give the same links, or an import that is resumed or repeated would make them twice. So a
 * change in how rows are read gets a flag here, which older plans lack. A "legacy" plan is one of the first release.
 *
 * @param header empty for a file that has none
 * @param width of the widest row
 * @param room the cells that a row may have
 * @param endOfDay whether an expiry with no time is the end of its day, and not the start
 * @param strict whether rows fail that would give a new link that has expired, or that a result file left unmended
 * @param tidy whether {@link CosmeticCells} are mended, and an address in the code's column gives its whole path
 * @param urlTemplate in place of the default {@code url}, so that an older instance fails the rows and makes no wrong links
 * @param options as they were sent, for an import that continues this one; null in older plans
 * @param campaign the import whose id the links get, if that is an earlier one
 * @param firstClick the index of the row from which on all are {@link ClickRow}s; null for a file that has none
 */
record ImportPlan(
        List<String> header,
        int width,
        int room,
        SortedMap<ImportField, Integer> columns,
        ObjectNode defaults,
        boolean personal,
        DateParser.@Nullable Order dateOrder,
        ZoneId zone,
        List<Message> notes,
        boolean endOfDay,
        boolean strict,
        boolean tidy,
        @Nullable UrlTemplate urlTemplate,
        @Nullable Map<String, String> options,
        @Nullable Long campaign,
        @Nullable Integer firstClick) {

    ImportPlan withNotes(List<Message> more) {
        List<Message> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new ImportPlan(
                header,
                width,
                room,
                columns,
                defaults,
                personal,
                dateOrder,
                zone,
                all,
                endOfDay,
                strict,
                tidy,
                urlTemplate,
                options,
                campaign,
                firstClick);
    }

    /** Empty where the field has no column. */
    String text(SheetRow row, ImportField field) {
        Integer column = columns.get(field);
        return column == null ? "" : row.text(column);
    }

    /** As {@link #text}, for a cell that may be a hyperlink. */
    String address(SheetRow row, ImportField field) {
        Integer column = columns.get(field);
        return column == null ? "" : row.address(column);
    }

    DateParser dates() {
        return new DateParser(dateOrder, zone);
    }

    Instant expiry(String cell) {
        return endOfDay ? dates().parseEnd(cell) : dates().parse(cell);
    }

    /** Our own export is taken as it is, down to the spaces around a title. */
    boolean readsOwnExport() {
        return columns.containsKey(ImportField.USED_CLICKS) && columns.containsKey(ImportField.PASSWORD_HASH);
    }

    /** All that decides which links a row gives. */
    byte[] identity() {
        List<@Nullable Object> parts = new ArrayList<>(Arrays.asList(columns, defaults, personal, dateOrder, zone));
        if (urlTemplate != null) {
            parts.add(urlTemplate.url());
        }
        return Json.write(parts);
    }

    /** The same for every import of the same rows with the same options in a workspace. It must never change. */
    RequestId seed(long workspaceId, byte[] rowsDigest) {
        byte[] workspace = ByteBuffer.allocate(Long.BYTES).putLong(workspaceId).array();
        return RequestId.of(Digests.sha256(workspace, rowsDigest, identity()));
    }

    /** The notes are stored in English, which older instances read, and again as codes. */
    String toJson() {
        ObjectNode json = Json.MAPPER.valueToTree(this);
        ArrayNode encoded = json.putArray("encodedNotes");
        notes.forEach(note -> encoded.add(note.encode()));
        return json.toString();
    }

    static ImportPlan fromJson(String stored) {
        ObjectNode json = Json.MAPPER.readValue(stored, ObjectNode.class);
        JsonNode english = json.path("notes");
        List<Message> notes = IntStream.range(0, english.size())
                .mapToObj(i -> Message.decode(
                        english.get(i).asString(),
                        json.path("encodedNotes").path(i).stringValue(null)))
                .toList();
        json.putArray("notes");
        return Json.MAPPER.treeToValue(json, ImportPlan.class).withNotes(notes);
    }

    List<ImportPreview.Column> describeColumns() {
        return IntStream.range(0, width)
                .mapToObj(column -> new ImportPreview.Column(
                        SheetRow.letter(column),
                        column < header.size() ? CellValues.trim(header.get(column)) : "",
                        columns.entrySet().stream()
                                .filter(entry -> entry.getValue() == column)
                                .map(entry -> entry.getKey().key())
                                .findFirst()
                                .orElse(null)))
                .toList();
    }
}
