package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gathers, over a whole file, the notes on what {@link CosmeticCells} will cut or drop. */
final class RepairNotes {
    private final RowReader reader;
    private final Map<ImportField, RowNumbers> cut = new TreeMap<>();
    private final Map<ImportField, RowNumbers> dropped = new TreeMap<>();

    RepairNotes(ImportPlan plan) {
        reader = new RowReader(plan);
    }

    void see(SheetRow row) {
        if (reader.isData(row)) {
            reader.mend(
                    row,
                    (field, repair) -> (repair == CosmeticCells.Repair.CUT ? cut : dropped)
                            .computeIfAbsent(field, first -> new RowNumbers())
                            .add(row.number()));
        }
    }

    List<Message> notes() {
        List<Message> notes = new ArrayList<>();
        cut.forEach((field, rows) ->
                notes.add(Message.of("imports.cells-cut", field.key(), rows.firstFew(), rows.count())));
        dropped.forEach((field, rows) ->
                notes.add(Message.of("imports.cells-dropped", field.key(), rows.firstFew(), rows.count())));
        return notes;
    }
}
