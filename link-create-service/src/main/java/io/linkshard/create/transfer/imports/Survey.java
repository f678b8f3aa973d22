package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.transfer.spreadsheet.Dates;
import io.linkshard.create.transfer.spreadsheet.Question;
import io.linkshard.create.transfer.spreadsheet.Row;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One pass over a whole file, which holds it to the limits and settles its {@link Plan}. */
final class Survey implements AutoCloseable {
    private static final int SAMPLE_SHOWN = 10;
    private static final int EXPIRED_ROWS_NAMED = 10;

    private final Sheet sheet;
    private final Layout layout;
    private final ImportOptions options;
    private final ImportSettings settings;

    /** The first cell that gave each kind of evidence. */
    private final Map<Dates.Evidence, String> dates = new EnumMap<>(Dates.Evidence.class);

    private int rows;
    private int width;
    private long characters;
    private boolean hasExpiry;

    private Survey(Sheet sheet, ImportOptions options, ImportSettings settings) throws IOException {
        this.sheet = sheet;
        this.options = options;
        this.settings = settings;
        layout = new Layout(sheet.sample(), options);
        width = layout.header == null ? 0 : layout.header.cells().size();
    }

    static Survey of(Path file, ImportOptions options, ImportSettings settings) throws IOException {
        Sheet sheet = Sheet.open(
                file, options.hints(), Headings::known, settings.maxSize().toBytes());
        try {
            return new Survey(sheet, options, settings);
        } catch (IOException | RuntimeException e) {
            try (sheet) {
                throw e;
            }
        }
    }

    /** Hands over every row below the header. Call it once. */
    void read(Consumer<Row> reader) throws IOException {
        sheet.read(row -> {
            if (row.number() > headerRow()) {
                take(row);
                reader.accept(row);
            }
            return true;
        });
    }

    /** Before {@link #read} it knows only of the questions that the first rows raise. */
    void requireSettled() {
        List<Question> open = questions();
        if (!open.isEmpty()) {
            throw open.get(0).open();
        }
    }

    boolean has(Field field) {
        return layout.columns.containsKey(field);
    }

    List<Row> sample() {
        return layout.rows;
    }

    int rows() {
        return rows;
    }

    Plan plan() {
        return plan(List.of(), layout.columns, options.defaults(), true);
    }

    /** For a file that the first release has imported: its rows must give the links that they gave then. */
    Plan legacyPlan() {
        List<String> notes = new ArrayList<>();
        if (hasExpiry || !options.defaults().equals(options.legacyDefaults())) {
            notes.add(
                    "An earlier version imported this file, so an expiry with no time is still the start of its day.");
        }
        if (!layout.columns.equals(layout.legacyColumns)) {
            notes.add("An earlier version imported this file without its old codes. Set shortUrlColumn="
                    + Row.letter(requireNonNull(layout.columns.get(Field.SHORT_URL))) + " to make links with them.");
        }
        return plan(notes, layout.legacyColumns, options.legacyDefaults(), false);
    }

    /** Reads the file once more if it has expiries, since only all of it tells the order of day and month. */
    List<String> notesOnExpiredLinks(Plan plan, Instant now) throws IOException {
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
                : List.of("Links that have already expired keep their old codes and stay expired. Rows: "
                        + String.join(", ", firstRows) + (count[0] > EXPIRED_ROWS_NAMED ? ", …" : "") + " (" + count[0]
                        + " in all).");
    }

    private Plan plan(List<String> more, Map<Field, Integer> columns, ObjectNode defaults, boolean endOfDay) {
        List<String> notes = new ArrayList<>(layout.notes);
        notes.addAll(more);
        if (options.zone() == null && datesDependOnZone()) {
            notes.add("Times that name no time zone are read as UTC. The option tz sets another.");
        }
        return new Plan(
                layout.header == null ? List.of() : layout.header.cells(),
                width,
                layout.header == null ? width : layout.header.room(),
                new TreeMap<>(columns),
                defaults,
                options.personal(),
                dateOrder(),
                requireNonNullElse(options.zone(), ZoneOffset.UTC),
                notes,
                endOfDay,
                true);
    }

    Inspection inspection(@Nullable String name, Plan plan) {
        Sheet.Saving saving = sheet.saving();
        return new Inspection(
                name,
                saving.format(),
                saving.encoding(),
                saving.delimiter() == null ? null : saving.delimiter().key(),
                saving.sheets(),
                saving.sheet(),
                headerRow(),
                rows,
                plan.describeColumns(),
                layout.rows.stream()
                        .limit(SAMPLE_SHOWN)
                        .map(row -> IntStream.range(0, width)
                                .mapToObj(column -> Fields.abbreviate(row.address(column), 200))
                                .toList())
                        .toList(),
                questions(),
                plan.notes());
    }

    @Override
    public void close() throws IOException {
        sheet.close();
    }

    private int headerRow() {
        return layout.header == null ? 0 : layout.header.number();
    }

    private void take(Row row) {
        if (++rows > settings.maxRows()) {
            throw new ApiException(
                    ErrorType.TOO_LARGE,
                    String.format(Locale.ROOT, "The file has more than the limit of %,d rows.", settings.maxRows()));
        }
        // A workbook can repeat one long text in every cell and stay small.
        characters += row.characters() - 1;
        if (characters > settings.maxSize().toBytes()) {
            throw Upload.tooLarge(settings);
        }
        width = Math.max(width, row.cells().size());
        for (Field field : Field.DATES) {
            Integer column = layout.columns.get(field);
            hasExpiry |= field == Field.EXPIRES_AT && column != null && !Values.isNothing(row.text(column));
            if (column != null && options.dateOrder() == null) {
                String cell = row.text(column);
                dates.computeIfAbsent(Dates.evidence(cell), first -> Values.quote(cell) + " in row " + row.number());
            }
        }
    }

    private Dates.@Nullable Order dateOrder() {
        boolean dayFirst = dates.containsKey(Dates.Evidence.DAY_FIRST);
        if (dayFirst == dates.containsKey(Dates.Evidence.MONTH_FIRST)) {
            return options.dateOrder();
        }
        return dayFirst ? Dates.Order.DMY : Dates.Order.MDY;
    }

    private List<Question> questions() {
        List<Question> questions = new ArrayList<>(layout.questions);
        String ambiguous = dates.get(Dates.Evidence.AMBIGUOUS);
        if (ambiguous != null && dateOrder() == null) {
            String rest = dates.containsKey(Dates.Evidence.DAY_FIRST)
                    ? "the file has both: " + dates.get(Dates.Evidence.DAY_FIRST) + " and "
                            + dates.get(Dates.Evidence.MONTH_FIRST)
                    : "no other date in the file shows which";
            questions.add(new Question(
                    "dateOrder",
                    "The date " + ambiguous + " could have the day or the month first, and " + rest + ".",
                    List.of("dmy", "mdy")));
        }
        return questions;
    }

    private boolean datesDependOnZone() {
        Dates here = new Dates(Dates.Order.DMY, ZoneOffset.UTC);
        Dates there = new Dates(Dates.Order.DMY, ZoneOffset.MAX);
        return Field.DATES.stream()
                .flatMap(field -> Stream.ofNullable(layout.columns.get(field)))
                .flatMap(column -> layout.rows.stream().map(row -> row.text(column)))
                .anyMatch(cell -> {
                    try {
                        return !here.parse(cell).equals(there.parse(cell));
                    } catch (IllegalArgumentException e) {
                        return false;
                    }
                });
    }
}
