package io.linkshard.create.transfer.imports;

import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.List;
import java.util.Map;

/**
 * A click of a file's history, as it waits in a batch. It has more cells than any plan with a history has room for, so an
 * instance that knows no histories fails the row and makes no link of it.
 *
 * @param link a short URL or a code
 * @param network masked before it is stored
 * @param identity the source's own id of the click, or else its place among the link's clicks of that second
 */
record ClickRow(
        String time,
        String link,
        String referrer,
        String userAgent,
        String network,
        String country,
        String city,
        String bot,
        String identity) {

    static ClickRow of(SheetRow row) {
        return new ClickRow(
                row.raw(0),
                row.raw(1),
                row.raw(2),
                row.raw(3),
                row.raw(4),
                row.raw(5),
                row.raw(6),
                row.raw(7),
                row.raw(8));
    }

    SheetRow toRow(int number) {
        List<String> cells = List.of(time, link, referrer, userAgent, network, country, city, bot, identity);
        return new SheetRow(number, cells, Map.of(), cells.size());
    }

    boolean hasOwnId() {
        return !identity.startsWith("#");
    }
}
