package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.FileQuestion;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells from all of a file's dates whether they have the day or the month first. */
final class DateOrderFinder {
    private final DateParser.@Nullable Order stated;

    /** The first cell that gave each kind of evidence. */
    private final Map<DateParser.Evidence, Message> evidence = new EnumMap<>(DateParser.Evidence.class);

    DateOrderFinder(DateParser.@Nullable Order stated) {
        this.stated = stated;
    }

    void see(String cell, int row) {
        if (stated == null) {
            evidence.computeIfAbsent(
                    DateParser.evidence(cell), first -> Message.of("imports.cell-in-row", CellValues.quote(cell), row));
        }
    }

    DateParser.@Nullable Order order() {
        boolean dayFirst = evidence.containsKey(DateParser.Evidence.DAY_FIRST);
        if (dayFirst == evidence.containsKey(DateParser.Evidence.MONTH_FIRST)) {
            return stated;
        }
        return dayFirst ? DateParser.Order.DMY : DateParser.Order.MDY;
    }

    Optional<FileQuestion> question() {
        Message ambiguous = evidence.get(DateParser.Evidence.AMBIGUOUS);
        if (ambiguous == null || order() != null) {
            return Optional.empty();
        }
        Message message = evidence.containsKey(DateParser.Evidence.DAY_FIRST)
                ? Message.of(
                        "imports.mixed-date-order",
                        ambiguous,
                        evidence.get(DateParser.Evidence.DAY_FIRST),
                        evidence.get(DateParser.Evidence.MONTH_FIRST))
                : Message.of("imports.unknown-date-order", ambiguous);
        return Optional.of(new FileQuestion("dateOrder", message, List.of("dmy", "mdy")));
    }
}
