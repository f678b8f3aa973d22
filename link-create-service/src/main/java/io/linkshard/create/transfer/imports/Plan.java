package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.transfer.spreadsheet.Dates;
import io.linkshard.create.transfer.spreadsheet.Row;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * How an import's rows become links. It is settled before the job starts and stored with it.
 *
 * @param header empty for a file that has none
 * @param width of the widest row
 * @param room the cells that a row may have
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
        List<String> notes) {

    /** All that decides which links a row gives. */
    byte[] identity() {
        return Json.write(Arrays.asList(columns, defaults, personal, dateOrder, zone));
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
