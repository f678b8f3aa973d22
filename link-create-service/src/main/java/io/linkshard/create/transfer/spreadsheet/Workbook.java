package io.linkshard.create.transfer.spreadsheet;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of an xlsx file, read straight from its XML. Apache POI's streaming reader keeps the workbook's texts on the
 * heap and gives no hyperlinks, which are the two things that matter here.
 */
final class Workbook implements Sheet {
    /** Three times what Excel allows a sheet. */
    private static final int MAX_HYPERLINKS = 200_000;

    private static final int MAX_SHEETS = 1_000;
    private static final long MAX_HYPERLINK_CHARACTERS = 16 << 20;

    private final WorkbookParts parts;
    private final SharedStrings strings;
    private final NumberFormats formats;

    /** The part of each visible sheet, by its name. */
    private final Map<String, String> sheets = new LinkedHashMap<>();

    private final Map<Integer, Map<Integer, String>> links = new HashMap<>();
    private String chosen = "";
    private boolean from1904;

    private Workbook(WorkbookParts parts, SharedStrings strings) throws IOException {
        this.parts = parts;
        this.strings = strings;
        String book = target(parts.relationsOf(""), "officeDocument");
        Map<String, WorkbookParts.Relation> relations = parts.relationsOf(book);
        if (book.endsWith(".xml")) {
            parts.readSmall(book, (name, xml) -> {
                WorkbookParts.Relation part = relations.get(WorkbookParts.attribute(xml, "id"));
                if (name.equals("workbookPr")) {
                    from1904 |= Set.of("1", "true").contains(WorkbookParts.attribute(xml, "date1904"));
                } else if (name.equals("sheet")
                        && part != null
                        && !WorkbookParts.attribute(xml, "state").endsWith("idden")) {
                    sheets.put(WorkbookParts.attribute(xml, "name"), part.target());
                }
                return sheets.size() < MAX_SHEETS;
            });
        }
        if (sheets.isEmpty()) {
            throw Sheet.unreadable(Message.of("spreadsheet.not-a-workbook"));
        }
        formats = new NumberFormats(parts, target(relations, "styles"), from1904);
        strings.load(parts, target(relations, "sharedStrings"));
    }

    static Workbook open(Path file, @Nullable String sheet, long maxBytes) throws IOException {
        WorkbookParts parts = new WorkbookParts(file);
        SharedStrings strings = new SharedStrings();
        try {
            if (parts.unpackedBytes() > maxBytes) {
                throw new ApiException(
                        ErrorType.TOO_LARGE, Message.of("spreadsheet.workbook-too-large", CellValues.size(maxBytes)));
            }
            Workbook workbook = new Workbook(parts, strings);
            workbook.choose(sheet != null ? workbook.named(sheet) : workbook.theOneWithUrls());
            return workbook;
        } catch (IOException | RuntimeException e) {
            try (parts;
                    strings) {
                throw e;
            }
        }
    }

    @Override
    public Format format() {
        return new Format("xlsx", null, null, List.copyOf(sheets.keySet()), chosen);
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        int[] number = {0};
        parts.read(requireNonNull(sheets.get(chosen)), (name, xml) -> {
            if (!name.equals("row")) {
                return true;
            }
            String stated = WorkbookParts.attribute(xml, "r");
            number[0] = stated.isEmpty() ? number[0] + 1 : Integer.parseInt(stated);
            SheetRow row = row(xml, number[0]);
            return row == null || reader.test(row);
        });
    }

    @Override
    public void close() throws IOException {
        try (parts) {
            strings.close();
        }
    }

    private String named(String sheet) {
        return sheets.keySet().stream()
                .filter(name -> name.strip().equalsIgnoreCase(sheet.strip()))
                .findFirst()
                .orElseThrow(() ->
                        ApiException.invalid("sheet", Message.of("input.one-of", String.join(", ", sheets.keySet()))));
    }

    private String theOneWithUrls() throws IOException {
        String first = sheets.keySet().iterator().next();
        if (sheets.size() == 1) {
            return first;
        }
        List<String> filled = new ArrayList<>();
        List<String> withUrls = new ArrayList<>();
        for (String name : sheets.keySet()) {
            choose(name);
            List<SheetRow> sample = sample();
            if (!sample.isEmpty()) {
                filled.add(name);
            }
            if (sample.stream().anyMatch(SheetRow::holdsUrl)) {
                withUrls.add(name);
            }
        }
        List<String> candidates = withUrls.isEmpty() ? filled : withUrls;
        if (candidates.size() > 1) {
            throw new FileQuestion("sheet", Message.of("spreadsheet.which-sheet"), candidates).unanswered();
        }
        return candidates.isEmpty() ? first : candidates.get(0);
    }

    /** Hyperlinks stand after the cells, so a sheet that has any is read once for them alone. */
    private void choose(String sheet) throws IOException {
        if (sheet.equals(chosen)) {
            return;
        }
        chosen = sheet;
        links.clear();
        String part = requireNonNull(sheets.get(sheet));
        Map<String, WorkbookParts.Relation> relations = parts.relationsOf(part);
        if (target(relations, "hyperlink").isEmpty()) {
            return;
        }
        long[] count = {0};
        long[] characters = {0};
        parts.read(part, (name, xml) -> {
            WorkbookParts.Relation link =
                    name.equals("hyperlink") ? relations.get(WorkbookParts.attribute(xml, "id")) : null;
            if (link != null) {
                String fragment = WorkbookParts.attribute(xml, "location");
                String url = fragment.isEmpty() ? link.target() : link.target() + "#" + fragment;
                String[] corners = WorkbookParts.attribute(xml, "ref").split(":");
                String last = corners[corners.length - 1];
                characters[0] += url.length();
                for (int row = rowOf(corners[0]); row <= rowOf(last); row++) {
                    int first = SheetRow.column(corners[0]);
                    for (int column = first; column <= Math.max(first, SheetRow.column(last)); column++) {
                        if (++count[0] > MAX_HYPERLINKS || characters[0] > MAX_HYPERLINK_CHARACTERS) {
                            throw WorkbookParts.tooManyExtras();
                        }
                        links.computeIfAbsent(row, key -> new HashMap<>(2)).put(column, url);
                    }
                }
            }
            return true;
        });
    }

    private @Nullable SheetRow row(XMLStreamReader xml, int number) throws XMLStreamException, IOException {
        List<String> cells = new ArrayList<>();
        Map<Integer, String> targets = new HashMap<>(links.getOrDefault(number, Map.of()));
        int column = -1;
        long length = 0;
        String type = "";
        String style = "";
        while (xml.next() != XMLStreamReader.END_ELEMENT || !xml.getLocalName().equals("row")) {
            String value = "";
            switch (xml.isStartElement() ? xml.getLocalName() : "") {
                case "c" -> {
                    String reference = WorkbookParts.attribute(xml, "r");
                    column = reference.isEmpty() ? column + 1 : SheetRow.column(reference);
                    type = WorkbookParts.attribute(xml, "t");
                    style = WorkbookParts.attribute(xml, "s");
                }
                case "f" -> {
                    String formula = "=" + WorkbookParts.text(xml);
                    String target = CellValues.hyperlinkTarget(formula);
                    if (!target.equals(formula)) {
                        targets.put(column, target);
                        length += target.length();
                        value = target;
                    }
                }
                case "v" -> value = value(WorkbookParts.text(xml), type, style);
                case "is" -> value = WorkbookParts.richText(xml);
                default -> {}
            }
            length += value.length();
            if (length > SheetRow.MAX_CHARACTERS) {
                throw new ApiException(
                        ErrorType.TOO_LARGE, Message.of("spreadsheet.row-too-long", number, SheetRow.MAX_CHARACTERS));
            }
            if (!value.isEmpty()) {
                if (column >= SheetRow.MAX_COLUMNS) {
                    throw SheetRow.tooWide(number);
                }
                cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
                cells.set(column, value);
            }
        }
        return SheetRow.of(number, cells, targets, SheetRow.MAX_COLUMNS);
    }

    private String value(String stored, String type, String style) throws IOException {
        if (stored.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "s" -> strings.get(Integer.parseInt(stored.strip()));
            case "b" -> stored.equals("1") ? "TRUE" : "FALSE";
            case "", "n" -> formats.show(stored.strip(), style);
            default -> stored;
        };
    }

    private static int rowOf(String reference) {
        return Integer.parseInt(reference.replaceAll("\\D", ""));
    }

    private static String target(Map<String, WorkbookParts.Relation> relations, String type) {
        return relations.values().stream()
                .filter(relation -> relation.type().equals(type))
                .map(WorkbookParts.Relation::target)
                .findFirst()
                .orElse("");
    }
}
