package io.linkshard.create.transfer.imports;

import io.linkshard.common.code.ShortCode;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's header and first rows, and what they show of each column. */
final class TableSample {
    private static final int MAX_HEADER = 32_000;

    final @Nullable SheetRow header;

    /** The rows below the header. */
    final List<SheetRow> rows;

    final int width;
    final boolean hasUrlsAboveHeader;

    /** For a file that has clicks and no links. */
    static final TableSample EMPTY = new TableSample(null, List.of());

    /** @param headerRow as the user stated it */
    static TableSample of(Sheet sheet, @Nullable Integer headerRow) throws IOException {
        List<SheetRow> sample = sheet.sample();
        return new TableSample(sheet.header() != null ? sheet.header() : HeaderFinder.find(sample, headerRow), sample);
    }

    private TableSample(@Nullable SheetRow found, List<SheetRow> sample) {
        if (found != null && found.characters() > MAX_HEADER) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("imports.header-too-long", MAX_HEADER));
        }
        header = found;
        rows = sample.stream()
                .filter(row -> found == null || row.number() > found.number())
                .toList();
        width = Stream.concat(Stream.ofNullable(found), rows.stream())
                .mapToInt(row -> row.cells().size())
                .max()
                .orElse(0);
        hasUrlsAboveHeader =
                found != null && sample.stream().anyMatch(row -> row.number() < found.number() && row.holdsUrl());
    }

    /** 0 if the file has no header of its own. */
    int headerRow() {
        return header == null ? 0 : header.number();
    }

    /** Empty if there is no header. */
    List<String> headings() {
        return header == null ? List.of() : header.cells();
    }

    /** @param headings as {@link KnownHeadings#normalize} spells them */
    boolean hasAll(String... headings) {
        return headings().stream().map(KnownHeadings::normalize).toList().containsAll(List.of(headings));
    }

    boolean isPlainLinkHeading(int column) {
        return Set.of("url", "link", "链接", "网址").contains(KnownHeadings.normalize(heading(column)));
    }

    boolean holdsUrls(int column) {
        return mostCells(column, row -> CellValues.isUrl(row.address(column)));
    }

    boolean holdsShortLinks(int column, List<Integer> destinations) {
        return mostCells(column, row -> {
            OldShortLink link = OldShortLink.parse(row.address(column));
            return link != null
                    && (link.onKnownShortener()
                            || (destinations.size() == 1
                                    && isPlainLinkHeading(column)
                                    && Stream.ofNullable(ShortCode.parseOrNull(link.code()))
                                            .anyMatch(ShortCode::isBasic)
                                    && !isOn(link.host(), row.address(destinations.get(0)))));
        });
    }

    /** Of the rows that have something in the column. */
    boolean mostCells(int column, Predicate<SheetRow> test) {
        List<SheetRow> filled =
                rows.stream().filter(row -> !row.address(column).isEmpty()).toList();
        return !filled.isEmpty() && filled.stream().filter(test).count() * 2 >= filled.size();
    }

    String heading(int column) {
        return header == null ? "" : header.text(column);
    }

    String describe(List<Integer> some) {
        return some.stream()
                .map(column -> SheetRow.letter(column)
                        + (heading(column).isEmpty() ? "" : " (" + CellValues.quote(heading(column)) + ")"))
                .collect(Collectors.joining(", "));
    }

    /** The whole host counts: shop.example may well shorten the pages of shop.example.com. */
    private static boolean isOn(String host, String url) {
        return url.toLowerCase(Locale.ROOT).matches("(?s)[^/]*//" + Pattern.quote(host) + "([/?#].*)?");
    }
}
