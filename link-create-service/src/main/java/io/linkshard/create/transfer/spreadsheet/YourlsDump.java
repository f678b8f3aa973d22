package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table of YOURLS in an SQL dump. It is known by its columns, since each installation chooses a prefix for the names. */
final class YourlsDump implements Sheet {
    /** The address of a link's maker is not read. */
    private static final Layout LINKS = new Layout(
            "url",
            List.of("keyword", "url", "title", "timestamp", "ip", "clicks"),
            List.of("keyword", "url"),
            List.of("keyword", "url", "title", "timestamp", "clicks"));

    private static final List<String> LOG_COLUMNS =
            List.of("click_id", "click_time", "shorturl", "referrer", "user_agent", "ip_address", "country_code");
    private static final Layout LOG = new Layout("log", LOG_COLUMNS, List.of("click_time", "shorturl"), LOG_COLUMNS);

    /**
     * @param suffix of the table's name, which counts only where the dump names no columns
     * @param columns as YOURLS creates them
     */
    private record Layout(String suffix, List<String> columns, List<String> required, List<String> read) {
        boolean fits(SqlInserts.Table table) {
            return table.columns().isEmpty()
                    ? table.name().toLowerCase(Locale.ROOT).endsWith(suffix)
                    : table.columns().containsAll(required);
        }
    }

    private final Path file;
    private final Charset encoding;
    private final Layout layout;
    private final @Nullable String chosenTable;

    /** @param chosenTable the table of links, for a dump that has several */
    YourlsDump(Path file, Charset encoding, @Nullable String chosenTable) {
        this(file, encoding, LINKS, chosenTable);
    }

    private YourlsDump(Path file, Charset encoding, Layout layout, @Nullable String chosenTable) {
        this.file = file;
        this.encoding = encoding;
        this.layout = layout;
        this.chosenTable = chosenTable;
    }

    @Override
    public Format format() {
        return new Format("sql", encoding.name(), null, List.of(), chosenTable);
    }

    @Override
    public SheetRow header() {
        return SheetRow.ofHeadings(layout.read);
    }

    @Override
    public Sheet clickLog() {
        return new YourlsDump(
                file, encoding, LOG, chosenTable == null ? null : chosenTable.replaceFirst("url$", "log"));
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        try (Reader text = new InputStreamReader(Files.newInputStream(file), encoding)) {
            SqlInserts inserts = new SqlInserts(text);
            List<String> found = new ArrayList<>();
            int[] number = {0};
            inserts.read(table -> {
                if (!layout.fits(table) || (chosenTable != null && !chosenTable.equals(table.name()))) {
                    return null;
                }
                requireOnlyTable(table.name(), found);
                List<String> columns = table.columns().isEmpty() ? layout.columns : table.columns();
                List<Integer> places =
                        layout.read.stream().map(columns::indexOf).toList();
                return values -> {
                    // Plugins add columns at the end.
                    if (values.size() < columns.size()
                            || (values.size() > columns.size()
                                    && !table.columns().isEmpty())) {
                        throw inserts.broken();
                    }
                    List<String> cells = places.stream()
                            .map(place -> place < 0 ? "" : values.get(place))
                            .toList();
                    SheetRow row = SheetRow.of(++number[0], cells, Map.of(), cells.size());
                    return row == null || reader.test(row);
                };
            });
        }
    }

    @Override
    public void close() {}

    private static void requireOnlyTable(String name, List<String> found) {
        if (!found.contains(name) && found.add(name) && found.size() > 1) {
            throw new FileQuestion("sheet", Message.of("spreadsheet.which-table"), found).unanswered();
        }
    }
}
