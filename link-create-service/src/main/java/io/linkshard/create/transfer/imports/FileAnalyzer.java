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
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads a whole file, checks it against the limits, and works out its {@link ImportPlan}. */
final class FileAnalyzer implements AutoCloseable {
    private static final int SAMPLE_SHOWN = 10;
    private static final int EXPIRED_ROWS_NAMED = 10;

    private final Sheet sheet;
    private final ColumnMapping mapping;
    private final ImportOptions options;
    private final @Nullable UrlTemplate urlTemplate;
    private final ImportSettings settings;

    /** The first cell that gave each kind of evidence. */
    private final Map<DateParser.Evidence, Message> dates = new EnumMap<>(DateParser.Evidence.class);

    private int rows;
    private int width;
    private long characters;
    private boolean hasExpiry;

    private FileAnalyzer(Sheet sheet, ImportOptions options, ImportSettings settings) throws IOException {
        this.sheet = sheet;
        this.options = options;
        this.settings = settings;
        mapping = new ColumnMapping(sheet.sample(), options);
        width = mapping.header == null ? 0 : mapping.header.cells().size();
        List<String> headings = mapping.header != null
                ? mapping.header.cells()
                : IntStream.range(
                                0,
                                mapping.rows.stream()
                                        .mapToInt(row -> row.cells().size())
                                        .max()
                                        .orElse(0))
                        .mapToObj(SheetRow::letter)
                        .toList();
        urlTemplate = UrlTemplate.of(options.defaults().path("url").asString(""), headings);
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
        sheet.read(row -> {
            if (row.number() > headerRow()) {
                checkRow(row);
                reader.accept(row);
            }
            return true;
        });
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
        return mapping.header != null && ResultFile.shortUrlColumn(mapping.header.cells()) >= 0;
    }

    boolean has(ImportField field) {
        return mapping.columns.containsKey(field);
    }

    List<SheetRow> sample() {
        return mapping.rows;
    }

    int rows() {
        return rows;
    }

    ImportPlan plan() {
        return plan(List.of(), mapping.columns, options.defaults(), true);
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
        List<String> firstRows = new ArrayList<>();
        int[] count = {0};
        sheet.read(row -> {
            if (row.number() > headerRow() && reader.movesInExpired(row, now) && ++count[0] <= EXPIRED_ROWS_NAMED) {
                firstRows.add(Integer.toString(row.number()));
            }
            return true;
        });
        return count[0] == 0
                ? List.of()
                : List.of(Message.of(
                        "imports.expired-links",
                        String.join(", ", firstRows) + (count[0] > EXPIRED_ROWS_NAMED ? ", …" : ""),
                        count[0]));
    }

    private ImportPlan plan(
            List<Message> more, Map<ImportField, Integer> columns, ObjectNode defaults, boolean endOfDay) {
        List<Message> notes = new ArrayList<>(mapping.notes);
        notes.addAll(more);
        if (options.zone() == null && datesDependOnZone()) {
            notes.add(Message.of("imports.read-as-utc"));
        }
        return new ImportPlan(
                mapping.header == null ? List.of() : mapping.header.cells(),
                width,
                mapping.header == null ? width : mapping.header.room(),
                new TreeMap<>(columns),
                urlTemplate == null ? defaults : defaults.deepCopy().without("url"),
                options.personal(),
                dateOrder(),
                requireNonNullElse(options.zone(), ZoneOffset.UTC),
                notes,
                endOfDay,
                true,
                urlTemplate,
                options.given(),
                options.continues());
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
                headerRow(),
                rows,
                plan.describeColumns(),
                mapping.rows.stream()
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
        for (SheetRow row : mapping.rows.subList(0, Math.min(SAMPLE_SHOWN, mapping.rows.size()))) {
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

    private int headerRow() {
        return mapping.header == null ? 0 : mapping.header.number();
    }

    private void checkRow(SheetRow row) {
        if (++rows > settings.maxRows()) {
            throw new ApiException(
                    ErrorType.TOO_LARGE,
                    Message.of("imports.too-many-rows", String.format(Locale.ROOT, "%,d", settings.maxRows())));
        }
        // A workbook can repeat one long text in every cell and stay small.
        characters += row.characters() - 1;
        if (characters > settings.maxSize().toBytes()) {
            throw Upload.tooLarge(settings);
        }
        width = Math.max(width, row.cells().size());
        for (ImportField field : ImportField.DATES) {
            Integer column = mapping.columns.get(field);
            hasExpiry |=
                    field.equals(ImportField.EXPIRES_AT) && column != null && !CellValues.meansNone(row.text(column));
            if (column != null && options.dateOrder() == null) {
                String cell = row.text(column);
                dates.computeIfAbsent(
                        DateParser.evidence(cell),
                        first -> Message.of("imports.cell-in-row", CellValues.quote(cell), row.number()));
            }
        }
    }

    private DateParser.@Nullable Order dateOrder() {
        boolean dayFirst = dates.containsKey(DateParser.Evidence.DAY_FIRST);
        if (dayFirst == dates.containsKey(DateParser.Evidence.MONTH_FIRST)) {
            return options.dateOrder();
        }
        return dayFirst ? DateParser.Order.DMY : DateParser.Order.MDY;
    }

    private List<FileQuestion> questions() {
        List<FileQuestion> questions = new ArrayList<>(mapping.questions);
        Message ambiguous = dates.get(DateParser.Evidence.AMBIGUOUS);
        if (ambiguous != null && dateOrder() == null) {
            Message message = dates.containsKey(DateParser.Evidence.DAY_FIRST)
                    ? Message.of(
                            "imports.mixed-date-order",
                            ambiguous,
                            dates.get(DateParser.Evidence.DAY_FIRST),
                            dates.get(DateParser.Evidence.MONTH_FIRST))
                    : Message.of("imports.unknown-date-order", ambiguous);
            questions.add(new FileQuestion("dateOrder", message, List.of("dmy", "mdy")));
        }
        return questions;
    }

    private boolean datesDependOnZone() {
        DateParser here = new DateParser(DateParser.Order.DMY, ZoneOffset.UTC);
        DateParser there = new DateParser(DateParser.Order.DMY, ZoneOffset.MAX);
        return ImportField.DATES.stream()
                .flatMap(field -> Stream.ofNullable(mapping.columns.get(field)))
                .flatMap(column -> mapping.rows.stream().map(row -> row.text(column)))
                .anyMatch(cell -> {
                    try {
                        return !here.parse(cell).equals(there.parse(cell));
                    } catch (IllegalArgumentException e) {
                        return false;
                    }
                });
    }
}
