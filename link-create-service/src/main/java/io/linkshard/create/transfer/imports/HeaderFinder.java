package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the header among a table's first rows, below any titles and export details. */
final class HeaderFinder {
    private static final int ROWS_SEARCHED = 50;

    /** Export details may hold a URL or two; more than that are data. */
    private static final int URLS_ABOVE = 2;

    /** What a faulty URL, an e-mail address or a phone number has, and a heading has not. */
    private static final Pattern DATA = Pattern.compile(":\\S|//|@|\\d{5}");

    private HeaderFinder() {}

    /** Null for a table that has none. */
    static @Nullable SheetRow find(List<SheetRow> sample, @Nullable Integer stated) {
        if (stated != null) {
            return stated == 0
                    ? null
                    : sample.stream()
                            .filter(row -> row.number() == stated)
                            .findFirst()
                            .orElseThrow(() -> ApiException.invalid("headerRow", Message.of("imports.header-row")));
        }
        SheetRow known = byHeadings(sample);
        return known != null ? known : byShape(sample);
    }

    private static @Nullable SheetRow byHeadings(List<SheetRow> sample) {
        SheetRow best = null;
        int bestScore = 0;
        int urlsAbove = 0;
        int width = usualWidth(sample);
        for (SheetRow row : sample.subList(0, Math.min(ROWS_SEARCHED, sample.size()))) {
            if (row.holdsUrl() && KnownHeadings.known(row) < 3) {
                if (++urlsAbove > URLS_ABOVE) {
                    break;
                }
                continue;
            }
            int known = KnownHeadings.known(row);
            boolean namesUrl = row.cells().stream()
                    .map(KnownHeadings::of)
                    .anyMatch(it -> it != null && it.field().equals(ImportField.URL));
            boolean wide = row.cells().size() >= width;
            boolean figures = row.cells().stream().anyMatch(cell -> cell.matches("(?s)\\s*\\+?\\d.*"));
            int score = known + (namesUrl ? 2 : 0) + (wide ? 2 : 0);
            if ((namesUrl || known > 1 || (known == 1 && wide && !figures && urlsAbove == 0)) && score > bestScore) {
                best = row;
                bestScore = score;
            }
        }
        return best;
    }

    /** The row before the first URL, if it is mere words where the URLs stand. */
    private static @Nullable SheetRow byShape(List<SheetRow> sample) {
        for (int i = 0; i < Math.min(ROWS_SEARCHED, sample.size()); i++) {
            SheetRow row = sample.get(i);
            if (row.holdsUrl()) {
                if (i == 0) {
                    return null;
                }
                SheetRow above = sample.get(i - 1);
                boolean words = above.cells().stream()
                        .noneMatch(cell -> DATA.matcher(cell).find());
                return words && above.room() >= row.cells().size() ? above : null;
            }
        }
        // With no URL to go by, words above a column of numbers or addresses are headings.
        Predicate<SheetRow> figures = row -> row.cells().stream().anyMatch(cell -> cell.matches("(?s).*[\\d@].*"));
        return sample.size() > 1
                        && !figures.test(sample.get(0))
                        && sample.stream().skip(1).allMatch(figures)
                ? sample.get(0)
                : null;
    }

    private static int usualWidth(List<SheetRow> sample) {
        int[] widths =
                sample.stream().mapToInt(row -> row.cells().size()).sorted().toArray();
        return widths.length == 0 ? 0 : widths[widths.length / 2];
    }
}
