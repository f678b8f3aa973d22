package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.transfer.spreadsheet.Dates;
import io.linkshard.create.transfer.spreadsheet.Row;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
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
 */
record Plan(
        List<String> header,
        int width,
        int room,
        SortedMap<Field, Integer> columns,
        ObjectNode defaults,
        boolean personal,
        Dates.@Nullable Order dateOrder,
        ZoneId zone,
        List<Message> notes,
        boolean endOfDay,
        boolean strict) {

    Plan withNotes(List<Message> more) {
        List<Message> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Plan(header, width, room, columns, defaults, personal, dateOrder, zone, all, endOfDay, strict);
    }

    /** The same for every import of the same rows with the same options in a workspace. It must never change. */
    RequestId seed(long workspaceId, byte[] rowsDigest) {
        byte[] workspace = ByteBuffer.allocate(Long.BYTES).putLong(workspaceId).array();
        return RequestId.of(Digests.sha256(
                workspace, rowsDigest, Json.write(Arrays.asList(columns, defaults, personal, dateOrder, zone))));
    }

    /** The notes are stored in English, which older instances read, and again as codes. */
    String toJson() {
        ObjectNode json = Json.MAPPER.valueToTree(this);
        ArrayNode encoded = json.putArray("encodedNotes");
        notes.forEach(note -> encoded.add(note.encode()));
        return json.toString();
    }

    static Plan fromJson(String stored) {
        ObjectNode json = Json.MAPPER.readValue(stored, ObjectNode.class);
        JsonNode english = json.path("notes");
        List<Message> notes = IntStream.range(0, english.size())
                .mapToObj(i -> Message.decode(
                        english.get(i).asString(),
                        json.path("encodedNotes").path(i).stringValue(null)))
                .toList();
        json.putArray("notes");
        return Json.MAPPER.treeToValue(json, Plan.class).withNotes(notes);
    }

    List<Inspection.Column> describeColumns() {
        return IntStream.range(0, width)
                .mapToObj(column -> new Inspection.Column(
                        Row.letter(column),
                        column < header.size() ? Values.trim(header.get(column)) : "",
                        columns.entrySet().stream()
                                .filter(entry -> entry.getValue() == column)
                                .map(entry -> entry.getKey().key())
                                .findFirst()
                                .orElse(null)))
                .toList();
    }
}
