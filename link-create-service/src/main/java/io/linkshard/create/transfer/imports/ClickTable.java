package io.linkshard.create.transfer.imports;

import io.linkshard.common.net.IpAddresses;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import io.linkshard.create.transfer.spreadsheet.Sheet;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table of single clicks: the log of YOURLS, or the visits of Shlink. */
final class ClickTable {
    /** Visits of one second are next to each other, or nearly. */
    private static final int SECONDS_REMEMBERED = 10_000;

    private static final int MAX_CELL = 600;

    private final Sheet sheet;
    private final TableSample table;
    private final List<String> headings;
    private final @Nullable String visitsOf;

    /** @param visitsOf the link of every click, where the user has named one */
    ClickTable(Sheet sheet, TableSample table, @Nullable String visitsOf) {
        this.sheet = sheet;
        this.table = table;
        this.visitsOf = visitsOf;
        headings = table.headings().stream().map(KnownHeadings::normalize).toList();
    }

    static boolean describes(TableSample table) {
        return table.hasAll("clicktime", "shorturl") || table.hasAll("date", "potentialbot");
    }

    /** Shlink names a visit's link only since its release 4.1. */
    Optional<FileQuestion> question() {
        return visitsOf == null && table.rows.stream().allMatch(row -> link(row).isEmpty())
                ? Optional.of(new FileQuestion("visitsOf", Message.of("imports.whose-visits"), List.of()))
                : Optional.empty();
    }

    void read(Consumer<SheetRow> reader) throws IOException {
        Map<String, Integer> clicksInSecond = new LinkedHashMap<>();
        sheet.read(row -> {
            if (row.number() > table.headerRow()) {
                String time = cell(row, "clicktime", "date");
                String id = cell(row, "clickid");
                if (id.isEmpty()) {
                    id = "#" + clicksInSecond.merge(time + " " + link(row), 1, Integer::sum);
                    if (clicksInSecond.size() > SECONDS_REMEMBERED) {
                        clicksInSecond.remove(clicksInSecond.keySet().iterator().next());
                    }
                }
                reader.accept(click(row, time, id).toRow(row.number()));
            }
            return true;
        });
    }

    private ClickRow click(SheetRow row, String time, String id) {
        String referrer = cell(row, "referrer", "referer");
        byte[] address = IpAddresses.parse(cell(row, "ipaddress"));
        return new ClickRow(
                time,
                link(row),
                referrer.split("[?#]", 2)[0],
                cell(row, "useragent"),
                address == null ? "" : IpAddresses.mask(address),
                cell(row, "countrycode"),
                Text.abbreviate(cell(row, "city"), 100),
                cell(row, "potentialbot"),
                id);
    }

    /** Without the query, which differs from visit to visit. */
    private String link(SheetRow row) {
        return visitsOf != null ? visitsOf : cell(row, "shorturl", "visitedurl").split("[?#]", 2)[0];
    }

    private String cell(SheetRow row, String... names) {
        for (String name : names) {
            int column = headings.indexOf(name);
            if (column >= 0) {
                return Text.abbreviate(row.text(column), MAX_CELL);
            }
        }
        return "";
    }
}
