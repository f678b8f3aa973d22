package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column means what: by the user's options, then by headings, and for the destination also by content. */
final class ColumnMapping {
    final Map<ImportField, Integer> columns = new TreeMap<>();
    /** As the first release mapped them, which overlooked short links beside a destination that was mapped by hand. */
    final Map<ImportField, Integer> legacyColumns;

    final List<FileQuestion> questions = new ArrayList<>();
    final List<Message> notes = new ArrayList<>();

    private final ImportOptions options;
    private final TableSample table;
    private final int resultColumn;

    ColumnMapping(TableSample table, ImportOptions options) {
        this.table = table;
        this.options = options;
        resultColumn = ResultFile.shortUrlColumn(table.headings());
        if (table.rows.isEmpty()) {
            legacyColumns = Map.of();
            return;
        }
        options.columns().forEach(this::mapByOption);
        ImportField.all().stream()
                .filter(field -> !field.equals(ImportField.URL))
                .forEach(this::mapByHeading);
        if (!options.columns().containsKey(ImportField.URL)) {
            mapDestination();
        }
        // A result that is imported again keeps the links it has.
        if (resultColumn >= 0 && !options.columns().containsKey(ImportField.SHORT_URL)) {
            columns.putIfAbsent(ImportField.SHORT_URL, resultColumn);
        }
        if (options.personal()) {
            mapRecipient();
        }
        legacyColumns = new TreeMap<>(columns);
        legacyColumns
                .keySet()
                .removeIf(field -> !ImportField.LEGACY.contains(field)
                        && !options.columns().containsKey(field));
        if (!options.personal() && !options.columns().containsKey(ImportField.SHORT_URL)) {
            findOldShortLinks();
        }
        if (!columns.containsKey(ImportField.URL) && !options.defaults().has("url") && !asksFor(ImportField.URL)) {
            ask(ImportField.URL, Message.of("imports.no-url-column"), List.of());
        }
        if (!options.personal() && looksLikePeople()) {
            notes.add(Message.of("imports.suggest-personal"));
        }
        if (table.header == null && table.width > columns.size()) {
            notes.add(Message.of("imports.no-header"));
        }
        if (table.hasUrlsAboveHeader) {
            notes.add(Message.of("imports.rows-above-header", table.headerRow()));
        }
    }

    private void mapByOption(ImportField field, String given) {
        if (given.equalsIgnoreCase("none")) {
            return;
        }
        List<Integer> named = IntStream.range(0, table.width)
                .filter(column -> table.heading(column).equalsIgnoreCase(given))
                .boxed()
                .toList();
        // A capital is the letter even where it is some heading too, because forms send letters.
        boolean letter = given.matches("[A-Z]{1,3}") && SheetRow.column(given) < table.width;
        if (letter || (named.isEmpty() && given.matches("[a-z]") && SheetRow.column(given) < table.width)) {
            columns.put(field, SheetRow.column(given));
        } else if (named.size() == 1) {
            columns.put(field, named.get(0));
        } else {
            throw ApiException.invalid(
                    field.option(),
                    Message.of(
                            "imports.not-a-column",
                            table.describe(IntStream.range(0, Math.min(table.width, 30))
                                    .boxed()
                                    .toList())));
        }
    }

    private void mapByHeading(ImportField field) {
        if (options.columns().containsKey(field) || (options.personal() && field.describesAnOldLink())) {
            return;
        }
        List<Integer> sure = columnsHeaded(field, true);
        List<Integer> candidates = sure.isEmpty() ? columnsHeaded(field, false) : sure;
        List<Integer> exact = candidates.stream()
                .filter(column -> KnownHeadings.normalize(table.heading(column)).equalsIgnoreCase(field.key()))
                .toList();
        // In other people's files, a column of this name is a thumbnail or a line of text.
        boolean foreign = field.key().equals("preview")
                && exact.stream()
                        .anyMatch(column ->
                                table.mostCells(column, row -> !row.text(column).startsWith("{")));
        if (!foreign) {
            choose(field, exact.size() == 1 ? exact : candidates);
        }
    }

    /**
     * "Link" is the destination in most files and the short link in Bitly's. It is taken for the short link only beside
     * a surer destination on another host, or when it is on a well-known shortener.
     */
    private void mapDestination() {
        List<Integer> sure = columnsHeaded(ImportField.URL, true);
        List<Integer> candidates = new ArrayList<>(sure);
        columnsHeaded(ImportField.URL, false).stream().filter(table::holdsUrls).forEach(candidates::add);
        if (candidates.isEmpty() && !options.defaults().has("url")) {
            candidates.addAll(byContent());
        }
        if (candidates.isEmpty()) {
            candidates.addAll(columnsHeaded(ImportField.URL, false));
        }
        if (options.defaults().has("url")) {
            candidates.removeIf(column -> !sure.contains(column) && !table.isPlainLinkHeading(column));
        }
        List<Integer> shortLinkColumns = candidates.stream()
                .filter(column -> !sure.contains(column) && table.holdsShortLinks(column, sure))
                .toList();
        if (candidates.size() > 1 && shortLinkColumns.size() == 1) {
            candidates.removeAll(shortLinkColumns);
            if (!options.personal() && !options.columns().containsKey(ImportField.SHORT_URL)) {
                columns.putIfAbsent(ImportField.SHORT_URL, shortLinkColumns.get(0));
            }
        }
        if (sure.size() == 1) {
            candidates.removeIf(column -> !sure.contains(column) && !table.isPlainLinkHeading(column));
        }
        choose(ImportField.URL, candidates);
    }

    /** Old short links that no heading has claimed are taken where that is safe, and otherwise named in a note. */
    private void findOldShortLinks() {
        Integer url = columns.get(ImportField.URL);
        if (columns.getOrDefault(ImportField.SHORT_URL, resultColumn) != resultColumn || asksFor(ImportField.URL)) {
            return;
        }
        List<Integer> destinations = url == null ? List.of() : List.of(url);
        boolean sureDestination = url != null
                && new KnownHeadings.Meaning(ImportField.URL, true).equals(KnownHeadings.of(table.heading(url)));
        List<Integer> certain = columnsHeaded(ImportField.URL, false).stream()
                .filter(column -> table.holdsShortLinks(column, sureDestination ? destinations : List.of()))
                .toList();
        if (url != null && options.columns().containsKey(ImportField.URL) && certain.size() == 1) {
            columns.put(ImportField.SHORT_URL, certain.get(0));
            return;
        }
        List<Integer> likely = unmappedColumns()
                .filter(column -> table.holdsShortLinks(column, destinations))
                .toList();
        if (!likely.isEmpty() && !columns.containsKey(ImportField.CODE)) {
            notes.add(Message.of(
                    "imports.old-codes-left-out",
                    table.describe(likely.subList(0, 1)),
                    SheetRow.letter(likely.get(0))));
        }
    }

    /** Names such as jane.doe pass for URLs without a scheme, so those count only where nothing has one. */
    private List<Integer> byContent() {
        List<Integer> all = unmappedColumns().filter(table::holdsUrls).toList();
        List<Integer> clear = all.stream()
                .filter(column ->
                        table.mostCells(column, row -> row.address(column).matches("(?s).*[/:].*|www\\..*")))
                .toList();
        if (all.isEmpty() && table.width == 1 && table.rows.stream().anyMatch(SheetRow::holdsUrl)) {
            return unmappedColumns().toList();
        }
        return clear.isEmpty() ? all : clear;
    }

    /** Rows that name a person, bring no code, and do not each have a destination of their own. */
    private boolean looksLikePeople() {
        Integer url = columns.get(ImportField.URL);
        return (columns.containsKey(ImportField.EXTERNAL_ID)
                        || unmappedColumns().anyMatch(column -> KnownHeadings.isContact(table.heading(column))))
                && !columns.containsKey(ImportField.CODE)
                && !columns.containsKey(ImportField.SHORT_URL)
                && (url == null
                        || table.rows.stream()
                                        .map(row -> row.address(url))
                                        .distinct()
                                        .count()
                                < table.rows.size());
    }

    private void mapRecipient() {
        if (columns.containsKey(ImportField.EXTERNAL_ID) || options.columns().containsKey(ImportField.EXTERNAL_ID)) {
            return;
        }
        List<Integer> contacts = unmappedColumns()
                .filter(column -> KnownHeadings.isContact(table.heading(column)))
                .toList();
        if (contacts.size() == 1) {
            columns.put(ImportField.EXTERNAL_ID, contacts.get(0));
        } else if (!asksFor(ImportField.EXTERNAL_ID)) {
            notes.add(
                    contacts.isEmpty()
                            ? Message.of("imports.no-recipient")
                            : Message.of("imports.which-recipient", table.describe(contacts)));
        }
    }

    private void choose(ImportField field, List<Integer> candidates) {
        List<Integer> filled = candidates.stream()
                .filter(column ->
                        table.rows.stream().anyMatch(row -> !row.address(column).isEmpty()))
                .toList();
        List<Integer> left = filled.isEmpty() ? candidates.stream().limit(1).toList() : filled;
        if (left.size() == 1) {
            columns.put(field, left.get(0));
        } else if (left.size() > 1) {
            ask(field, Message.of("imports.which-column", table.describe(left), field.key()), left);
        }
    }

    private void ask(ImportField field, Message message, List<Integer> candidates) {
        questions.add(new FileQuestion(
                field.option(),
                message,
                candidates.stream().map(SheetRow::letter).toList()));
    }

    private boolean asksFor(ImportField field) {
        return questions.stream().anyMatch(question -> question.option().equals(field.option()));
    }

    private List<Integer> columnsHeaded(ImportField field, boolean sure) {
        return unmappedColumns()
                .filter(column ->
                        new KnownHeadings.Meaning(field, sure).equals(KnownHeadings.of(table.heading(column))))
                .toList();
    }

    private Stream<Integer> unmappedColumns() {
        return IntStream.range(0, table.width)
                .filter(column -> column != resultColumn && !columns.containsValue(column))
                .boxed();
    }
}
