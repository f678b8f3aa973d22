package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.problem.ApiException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of delimited text. */
final class TextSheet implements Sheet {
    private static final Pattern SEP_LINE = Pattern.compile("\"?sep=([\t;,|])\"?[\t;,| ]*", Pattern.CASE_INSENSITIVE);
    private static final Pattern CODE_FENCE = Pattern.compile("```\\w*");

    private final Path file;
    private final Charset encoding;
    private final Delimiter delimiter;

    TextSheet(Path file, Charset encoding, Delimiter delimiter) {
        this.file = file;
        this.encoding = encoding;
        this.delimiter = delimiter;
    }

    @Override
    public Format format() {
        return new Format("csv", encoding.name(), delimiter, List.of(), null);
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        try (Reader text = text()) {
            CsvRecordReader records = new CsvRecordReader(text, delimiter.character);
            for (List<String> cells = records.next(); cells != null; cells = records.next()) {
                cells.replaceAll(TextSheet::unwrapText);
                SheetRow row = SheetRow.of(records.number(), cells, Map.of(), cells.size());
                if (row != null && !isMarkerLine(row) && !reader.test(row)) {
                    return;
                }
            }
        }
    }

    /** The first rows, up to any that this delimiter makes unreadable. */
    List<SheetRow> firstRows() throws IOException {
        List<SheetRow> rows = new ArrayList<>();
        int[] characters = {0};
        try {
            read(row -> {
                characters[0] += row.characters();
                return rows.add(row) && rows.size() < 1_000 && characters[0] < SheetRow.MAX_CHARACTERS;
            });
        } catch (ApiException e) {
            return rows;
        }
        return rows;
    }

    @Nullable
    Delimiter declaredDelimiter() throws IOException {
        char[] start = new char[64];
        try (Reader text = text()) {
            String line = new String(start, 0, Math.max(0, text.read(start))).replaceAll("(?s)^\uFEFF|[\r\n].*", "");
            Matcher declared = SEP_LINE.matcher(line);
            return declared.matches() ? Delimiter.parse(declared.group(1)) : null;
        }
    }

    @Override
    public void close() {}

    private Reader text() throws IOException {
        return new InputStreamReader(Files.newInputStream(file), encoding);
    }

    /** Undoes the two ways in which a CSV file tells a spreadsheet that a cell is text. */
    private static String unwrapText(String cell) {
        boolean wrapped = cell.startsWith("=\"") && cell.indexOf('"', 2) == cell.length() - 1;
        return wrapped ? cell.substring(2, cell.length() - 1) : CsvWriter.unguard(cell);
    }

    private static boolean isMarkerLine(SheetRow row) {
        String first = row.raw(0);
        return row.cells().size() == 1
                && ((row.number() == 1 && first.matches("(?i)sep=.?"))
                        || (first.startsWith("`") && CODE_FENCE.matcher(first).matches()));
    }
}
