package io.linkshard.create.analytics.clickhouse;

import static java.util.stream.Collectors.joining;

import com.clickhouse.client.api.data_formats.ClickHouseBinaryFormatReader;
import com.clickhouse.client.api.data_formats.RowBinaryFormatWriter;
import com.clickhouse.client.api.metadata.TableSchema;
import com.clickhouse.data.ClickHouseColumn;
import com.clickhouse.data.ClickHouseFormat;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.CopiedClick;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.Visit;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of ClickHouse's table {@code clicks}. */
final class ClickHouseRows {
    private static final List<Dimension> DIMENSIONS =
            Stream.concat(Dimension.ALL.stream(), Dimension.OF_BOTS.stream()).toList();

    private static final TableSchema SCHEMA = new TableSchema(ClickHouseColumn.parse(
            "id FixedString(16), workspace_id Int64, domain_id Int32, code String, group_id Int64, tags Array(String), import_id Int64,"
                    + " kind String, visitor Int32, home_shard Int8, moved Bool, network String, version Int64, quarter Int32"
                    + DIMENSIONS.stream()
                            .map(dimension -> ", " + column(dimension) + " String")
                            .collect(joining())));

    private static final int FIRST_DIMENSION = SCHEMA.getColumns().size() - DIMENSIONS.size() + 1;

    static final List<String> COLUMNS =
            SCHEMA.getColumns().stream().map(ClickHouseColumn::getColumnName).toList();

    /** What {@link #read} needs. */
    static final String SELECTED = "hex(id), " + String.join(", ", COLUMNS.subList(1, COLUMNS.size()));

    /** About what a row takes on the heap, beside its values' text. */
    private static final int BYTES_PER_ROW = 1000;

    private ClickHouseRows() {}

    static String column(Dimension dimension) {
        return dimension.equals(Dimension.BOT_NETWORK)
                ? "bot_network"
                : dimension.column().replace("`", "");
    }

    static int day(long time) {
        return QuarterHours.of(time) / QuarterHours.PER_DAY;
    }

    static int heapBytes(CopiedClick row) {
        int bytes = BYTES_PER_ROW;
        for (Dimension dimension : DIMENSIONS) {
            bytes += row.click().visit().value(dimension).length();
        }
        return bytes;
    }

    static void write(List<CopiedClick> rows, OutputStream stream) throws IOException {
        var buffered = new BufferedOutputStream(stream, 1 << 16);
        var out = new RowBinaryFormatWriter(buffered, SCHEMA, ClickHouseFormat.RowBinary);
        for (CopiedClick row : rows) {
            ParsedClick click = row.click();
            Visit visit = click.visit();
            int index = 0;
            for (Object value : List.of(
                    click.id(),
                    click.workspace(),
                    click.key().domainId(),
                    click.key().code().value(),
                    click.group(),
                    click.tags(),
                    row.importId(),
                    visit.kind().label(),
                    visit.visitor(),
                    (byte) row.homeShard(),
                    row.moved(),
                    click.network(),
                    row.version(),
                    QuarterHours.of(click.time()))) {
                out.setValue(++index, value);
            }
            for (Dimension dimension : DIMENSIONS) {
                out.setValue(++index, visit.value(dimension));
            }
            out.commitRow();
        }
        buffered.flush();
    }

    static CopiedClick read(ClickHouseBinaryFormatReader row) {
        String[] fixed = new String[Dimension.FIXED_COUNT];
        Map<Integer, String> tagged = new HashMap<>();
        for (int i = 0; i < DIMENSIONS.size(); i++) {
            Dimension dimension = DIMENSIONS.get(i);
            String value = row.getString(FIRST_DIMENSION + i);
            if (dimension.isFixed()) {
                fixed[dimension.id()] = value;
            } else if (!value.isEmpty()) {
                tagged.put(dimension.id(), value);
            }
        }
        byte[] id = ClickIds.parse(row.getString(1));
        LinkKey link = LinkKey.of(row.getInteger("domain_id"), row.getString("code"));
        Visit visit = new Visit(
                Visit.Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
                row.getInteger("visitor"),
                List.of(fixed),
                tagged);
        return new CopiedClick(
                new ParsedClick(
                        id,
                        ClickIds.time(id),
                        link,
                        link.shard(),
                        row.getLong("workspace_id"),
                        row.getLong("group_id"),
                        row.getList("tags"),
                        visit,
                        row.getString("network")),
                row.getLong("import_id"),
                row.getByte("home_shard"),
                row.getBoolean("moved"),
                row.getLong("version"));
    }
}
