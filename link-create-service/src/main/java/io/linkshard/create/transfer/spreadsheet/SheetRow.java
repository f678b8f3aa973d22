package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that holds something, without its empty cells at the end.
 *
 * @param number as a spreadsheet shows it, from 1
 * @param links the targets of its hyperlinks, by column
 * @param room how many cells it was saved with, empty ones included; a workbook's rows have room for any number
 */
public record SheetRow(int number, List<String> cells, Map<Integer, String> links, int room) {
    static final int MAX_COLUMNS = 1_000;
    static final int MAX_CHARACTERS = 1 << 20;

    /** Null for a row with nothing in it. */
    static @Nullable SheetRow of(int number, List<String> cells, Map<Integer, String> links, int room) {
        int width = cells.size();
        while (width > 0 && CellValues.trim(cells.get(width - 1)).isEmpty() && !links.containsKey(width - 1)) {
            width--;
        }
        if (width > MAX_COLUMNS) {
            throw tooWide(number);
        }
        return width == 0 ? null : new SheetRow(number, List.copyOf(cells.subList(0, width)), links, room);
    }

    /** The header of a format that has none of its own. It stands above row 1. */
    public static SheetRow ofHeadings(List<String> headings) {
        return new SheetRow(0, headings, Map.of(), headings.size());
    }

    static ApiException tooWide(int number) {
        return new ApiException(ErrorType.TOO_LARGE, Message.of("spreadsheet.too-many-columns", number, MAX_COLUMNS));
    }

    /** The cell as it was saved. */
    public String raw(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The cell without the space around it. */
    public String text(int column) {
        return CellValues.trim(raw(column));
    }

    /**
     * Where the cell leads. A URL that is written out counts for more than the hyperlink behind it, which Excel leaves
     * as it was when the text is edited; but not where the text only shortens the link.
     */
    public String address(int column) {
        String text = text(column);
        String link = links.get(column);
        if (link == null) {
            return CellValues.hyperlinkTarget(text);
        }
        boolean shortened =
                text.endsWith("…") || text.endsWith("...") || (link.startsWith(text) && !link.equals(text + "/"));
        return (CellValues.hasScheme(text) && !shortened) || link.equals("mailto:" + text) ? text : link;
    }

    public boolean holdsUrl() {
        return IntStream.range(0, cells.size()).anyMatch(column -> CellValues.isUrl(address(column)));
    }

    public int characters() {
        int sum = cells.size();
        for (String cell : cells) {
            sum += cell.length();
        }
        for (String link : links.values()) {
            sum += link.length();
        }
        return sum;
    }

    /** A for 0, AA for 26. */
    public static String letter(int column) {
        return (column < 26 ? "" : letter(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    /** The column that a reference such as {@code AB12} begins with, or -1. */
    public static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(4, reference.length()); i++) {
            char c = Character.toUpperCase(reference.charAt(i));
            if (c < 'A' || c > 'Z') {
                break;
            }
            column = column * 26 + c - 'A' + 1;
        }
        return column - 1;
    }
}
