package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads a whole file, checks it against the limits, and works out its {@link ImportPlan}. */
final class FileAnalyzer implements AutoCloseable {
    private static final int SAMPLE_SHOWN = 10;

    private final Sheet sheet;
    private final TableSample table;
    private final @Nullable ClickTable clicks;
    private final ColumnMapping mapping;
    private final ImportOptions options;
    private final @Nullable UrlTemplate urlTemplate;
    private final ImportSettings settings;

    private final DateOrderFinder dates;
    private final RepairNotes repairs;

    private int rows;
    private int clickRows;
    private int width;
    private long characters;
    private boolean hasExpiry;

    private FileAnalyzer(Sheet sheet, ImportOptions options, ImportSettings settings) throws IOException {
        this.sheet = sheet;
        this.options = options;
        this.settings = settings;
        FileTables tables = FileTables.of(sheet, options);
        table = tables.links();
        clicks = tables.clicks();
        mapping = new ColumnMapping(table, options);
        width = table.headings().size();
        List<String> headings = table.header != null
                ? table.headings()
                : IntStream.range(0, table.width).mapToObj(SheetRow::letter).toList();
        urlTemplate = UrlTemplate.of(options.defaults().path("url").asString(""), headings);
        dates = new DateOrderFinder(options.dateOrder());
        repairs = new RepairNotes(plan(List.of(), mapping.columns, options.defaults(), true));
    }

    static FileAnalyzer of(Path file, ImportOptions options, ImportSettings settings) throws IOException {
        Sheet sheet = Sheet.open(
                file, options.hints(), KnownHeadings::known, settings.maxSize().toBytes());
        try {
            return new FileAnalyzer(sheet, options, settings);
        } catch (IOException | RuntimeException e) {
            try (sheet) {
                throw e;
            }
        }
    }

    /** Hands over every row below the header. Call it once. */
    void read(Consumer<SheetRow> reader) throws IOException {
        if (table.rows.isEmpty()) {
            return;
        }
        sheet.read(row -> {
            if (row.number() > table.headerRow()) {
                checkRow(row);
                reader.accept(row);
            }
            return true;
        });
    }

    /** Hands over the file's single clicks, as {@link ClickRow}s. Call it once. */
    void readClicks(Consumer<SheetRow> reader) throws IOException {
        if (clicks != null) {
            clicks.read(row -> {
                if (++clickRows > settings.maxRows()) {
                    throw new ApiException(ErrorType.TOO_LARGE, Message.of("imports.too-many-clicks", maxRows()));
                }
                countCharacters(row);
                dates.see(ClickRow.of(row).time(), row.number());
                reader.accept(row);
            });
        }
    }

    /** Before {@link #read} it knows only of the questions that the first rows raise. */
    void requireNoQuestions() {
        List<FileQuestion> open = questions();
        if (!open.isEmpty()) {
            throw open.get(0).unanswered();
        }
    }

    /** Whether the file is the result of an earlier import. */
    boolean isResult() {
        return ResultFile.shortUrlColumn(table.headings()) >= 0;
    }

    boolean has(ImportField field) {
        return mapping.columns.containsKey(field);
    }

    List<SheetRow> sample() {
        return table.rows;
    }

    /** Of links and of clicks. */
    int rows() {
        return rows + clickRows;
    }

    ImportPlan plan() {
        List<Message> notes = new ArrayList<>(repairs.notes());
        if (clickRows > 0) {
            notes.add(Message.of("imports.has-clicks", clickRows));
        }
        ObjectNode defaults = options.defaults();
        // Shlink's export leaves out whether a link forwards the query, and its links do unless told not to.
        if (table.hasAll("shortcode", "shorturl", "longurl", "visits")
                && has(ImportField.CODE)
                && !has(ImportField.FORWARD_QUERY)
                && !defaults.has("forwardQuery")) {
            defaults = defaults.deepCopy().put("forwardQuery", true);
            notes.add(Message.of("imports.shlink-forwards-query"));
        }
        return plan(notes, mapping.columns, defaults, true);
    }

    /** For a file that the first release has imported: its rows must give the links that they gave then. */
    ImportPlan legacyPlan() {
        List<Message> notes = new ArrayList<>();
        if (hasExpiry || !options.defaults().equals(options.legacyDefaults())) {
            notes.add(Message.of("imports.legacy-expiry"));
        }
        if (!Objects.equals(
                mapping.columns.get(ImportField.SHORT_URL), mapping.legacyColumns.get(ImportField.SHORT_URL))) {
            notes.add(Message.of(
                    "imports.legacy-codes",
                    SheetRow.letter(requireNonNull(mapping.columns.get(ImportField.SHORT_URL)))));
        }
        return plan(notes, mapping.legacyColumns, options.legacyDefaults(), false);
    }

    /** Reads the file once more if it has expiries, since only all of it tells the order of day and month. */
    List<Message> notesOnExpiredLinks(ImportPlan plan, Instant now) throws IOException {
        if (!hasExpiry || plan.personal()) {
            return List.of();
        }
        RowReader reader = new RowReader(plan);
        RowNumbers expired = new RowNumbers();
        sheet.read(row -> {
            if (row.number() > table.headerRow() && reader.movesInExpired(row, now)) {
                expired.add(row.number());
            }
            return true;
        });
        return expired.count() == 0
                ? List.of()
                : List.of(Message.of("imports.expired-links", expired.firstFew(), expired.count()));
    }

    private ImportPlan plan(
            List<Message> more, Map<ImportField, Integer> columns, ObjectNode defaults, boolean current) {
        List<Message> notes = new ArrayList<>(mapping.notes);
        notes.addAll(more);
        if (options.zone() == null && datesDependOnZone()) {
            notes.add(Message.of("imports.read-as-utc"));
        }
        boolean limited = defaults.has("maxClicks") || columns.containsKey(ImportField.MAX_CLICKS);
        if (options.personal()
                && limited
                && !defaults.path("confirm").asBoolean(false)
                && !columns.containsKey(ImportField.CONFIRM)) {
            notes.add(Message.of("imports.suggest-confirm"));
        }
        return new ImportPlan(
                table.headings(),
                width,
                table.header == null ? width : table.header.room(),
                new TreeMap<>(columns),
                urlTemplate == null ? defaults : defaults.deepCopy().without("url"),
                options.personal(),
                dates.order(),
                requireNonNullElse(options.zone(), ZoneOffset.UTC),
                notes,
                current,
                true,
                current,
                urlTemplate,
                options.given(),
                options.continues(),
                clickRows == 0 ? null : rows);
    }

    ImportPreview preview(@Nullable String name, ImportPlan plan) {
        Sheet.Format format = sheet.format();
        return new ImportPreview(
                name,
                format.type(),
                format.encoding(),
                format.delimiter() == null ? null : format.delimiter().key(),
                format.sheets(),
                format.sheet(),
                table.headerRow(),
                rows,
                plan.describeColumns(),
                table.rows.stream()
                        .limit(SAMPLE_SHOWN)
                        .map(row -> IntStream.range(0, width)
                                .mapToObj(column -> Text.abbreviate(row.address(column), 200))
                                .toList())
                        .toList(),
                questions(),
                plan.notes(),
                firstDestinations(plan));
    }

    @Override
    public void close() throws IOException {
        sheet.close();
    }

    private List<String> firstDestinations(ImportPlan plan) {
        RowReader reader = new RowReader(plan);
        List<String> urls = new ArrayList<>();
        for (SheetRow row : table.rows.subList(0, Math.min(SAMPLE_SHOWN, table.rows.size()))) {
            try {
                reader.read(row).stream()
                        .limit(1)
                        .filter(link -> link.body().has("url"))
                        .forEach(link ->
                                urls.add(Text.abbreviate(link.body().path("url").asString(), 2_000)));
            } catch (ApiException e) {
                // A dry run names the rows that fail.
            }
        }
        return urls;
    }

    private void checkRow(SheetRow row) {
        if (++rows > settings.maxRows()) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("imports.too-many-rows", maxRows()));
        }
        countCharacters(row);
        width = Math.max(width, row.cells().size());
        for (ImportField field : ImportField.DATES) {
            Integer column = mapping.columns.get(field);
            hasExpiry |=
                    field.equals(ImportField.EXPIRES_AT) && column != null && !CellValues.meansNone(row.text(column));
            if (column != null) {
                dates.see(row.text(column), row.number());
            }
        }
        repairs.see(row);
    }

    /** A workbook can repeat one long text in every cell and stay small. */
    private void countCharacters(SheetRow row) {
        characters += row.characters() - 1;
        if (characters > settings.maxSize().toBytes()) {
            throw Upload.tooLarge(settings);
        }
    }

    private String maxRows() {
        return String.format(Locale.ROOT, "%,d", settings.maxRows());
    }

    private List<FileQuestion> questions() {
        List<FileQuestion> questions = new ArrayList<>(mapping.questions);
        Optional.ofNullable(clicks).flatMap(ClickTable::question).ifPresent(questions::add);
        dates.question().ifPresent(questions::add);
        return questions;
    }

    private boolean datesDependOnZone() {
        DateParser here = new DateParser(DateParser.Order.DMY, ZoneOffset.UTC);
        DateParser there = new DateParser(DateParser.Order.DMY, ZoneOffset.MAX);
        return ImportField.DATES.stream()
                .flatMap(field -> Stream.ofNullable(mapping.columns.get(field)))
                .flatMap(column -> table.rows.stream().map(row -> row.text(column)))
                .anyMatch(cell -> {
                    try {
                        return !here.parse(cell).equals(there.parse(cell));
                    } catch (IllegalArgumentException e) {
                        return false;
                    }
                });
    }
}
