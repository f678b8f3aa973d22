package io.linkshard.create.transfer.spreadsheet;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Finds a text file's delimiter. Commas and semicolons are also legal in URLs, so counting them is not enough: Excel's
 * {@code sep=} line decides, then the reading that gives the most known headings, and only then the shape of the rows.
 */
final class DelimiterDetector {
    private static final int HEADER_ROWS = 50;

    private DelimiterDetector() {}

    static Delimiter detect(Path file, Charset encoding, ToIntFunction<SheetRow> knownHeadings) throws IOException {
        Delimiter declared = new TextSheet(file, encoding, Delimiter.NONE).declaredDelimiter();
        if (declared != null) {
            return declared;
        }
        Map<Delimiter, List<SheetRow>> rowsByDelimiter = new LinkedHashMap<>();
        Delimiter best = null;
        int bestScore = 0;
        for (Delimiter delimiter : Delimiter.values()) {
            List<SheetRow> rows = new TextSheet(file, encoding, delimiter).firstRows();
            rowsByDelimiter.put(delimiter, rows);
            for (SheetRow row : rows.subList(0, Math.min(HEADER_ROWS, rows.size()))) {
                // A lone heading reads the same with any delimiter, and speaks for a list only if it is all of its
                // line.
                boolean split = row.cells().size() > 1;
                int known =
                        (split || delimiter == Delimiter.NONE) && !row.holdsUrl() ? knownHeadings.applyAsInt(row) : 0;
                int score = known == 0 ? 0 : 2 * known + (split ? 1 : 0);
                if (score > bestScore) {
                    best = delimiter;
                    bestScore = score;
                }
            }
        }
        if (best != null) {
            return best;
        }
        List<SheetRow> lines = requireNonNull(rowsByDelimiter.remove(Delimiter.NONE));
        for (boolean someRowsSuffice : List.of(false, true)) {
            for (Map.Entry<Delimiter, List<SheetRow>> reading : rowsByDelimiter.entrySet()) {
                if (splits(reading.getKey(), reading.getValue(), lines, someRowsSuffice)) {
                    return reading.getKey();
                }
            }
        }
        return Delimiter.NONE;
    }

    /** @param someRowsSuffice whether it is enough that some of the rows have a second cell */
    private static boolean splits(
            Delimiter delimiter, List<SheetRow> rows, List<SheetRow> lines, boolean someRowsSuffice) {
        String mark = String.valueOf(delimiter.character);
        Map<Integer, String> lineAt = lines.stream().collect(Collectors.toMap(SheetRow::number, line -> line.raw(0)));
        List<SheetRow> data = rows.stream().anyMatch(SheetRow::holdsUrl)
                ? rows.stream().filter(SheetRow::holdsUrl).toList()
                : rows;
        List<SheetRow> split = data.stream()
                .filter(row -> row.cells().size() > 1
                        || lineAt.getOrDefault(row.number(), "").endsWith(mark))
                .toList();
        boolean most = split.size() * 5 >= data.size() * 4;
        if (split.isEmpty() || !(most || someRowsSuffice)) {
            return false;
        }
        List<SheetRow> doubtful =
                split.stream().filter(DelimiterDetector::couldBeOneUrl).toList();
        if (delimiter == Delimiter.TAB || doubtful.isEmpty()) {
            return most || data.get(0).holdsUrl();
        }
        if (doubtful.size() < split.size()) {
            if (most) {
                return true;
            }
            throw question(delimiter, doubtful.get(0));
        }
        if (split.size() < data.size()
                || split.stream().map(row -> row.cells().size()).distinct().count() > 1) {
            return false;
        }
        if (split.size() > 1 && split.stream().anyMatch(row -> !row.raw(0).matches("(?s).*[?#@].*"))) {
            return true;
        }
        throw question(delimiter, split.get(0));
    }

    private static FileQuestion.UnansweredException question(Delimiter delimiter, SheetRow first) {
        String mark = String.valueOf(delimiter.character);
        return new FileQuestion(
                        "delimiter",
                        Message.of(
                                "spreadsheet.which-delimiter",
                                mark,
                                first.number(),
                                Text.abbreviate(String.join(mark, first.cells()), 100)),
                        List.of(Delimiter.NONE.key(), delimiter.key()))
                .unanswered();
    }

    private static boolean couldBeOneUrl(SheetRow row) {
        return row.cells().size() > 1
                && CellValues.isUrl(row.text(0))
                && row.raw(0).matches("(?s)(.*://)?+.*[/?].*")
                && row.cells().stream()
                        .skip(1)
                        .noneMatch(cell -> CellValues.hasScheme(cell) || hasSpace(cell.stripTrailing()));
    }

    private static boolean hasSpace(String text) {
        return text.chars().anyMatch(Character::isWhitespace);
    }
}
