package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the links out of rows: it tells which rows are data, has them mended, and hands them to {@link RowParser}. */
final class RowReader {
    /** A row's own link and its aliases. */
    static final int MAX_LINKS = 16;

    private static final Set<String> TOTALS = Set.of("total", "totals", "grandtotal", "sum", "合计", "总计");

    /** A unit in brackets, or a rule drawn with dashes. */
    private static final Pattern FILLER = Pattern.compile("[-=\\s]*|\\s*[(\\[][^\\d]{0,20}[)\\]]\\s*");

    private final ImportPlan plan;
    private final CosmeticCells cosmetics;

    RowReader(ImportPlan plan) {
        this.plan = plan;
        cosmetics = new CosmeticCells(plan);
    }

    /**
     * None for a row of totals or of units, or a repeated header.
     *
     * @throws ApiException naming each cell that cannot be read
     */
    List<RowLink> read(SheetRow row) {
        if (!isData(row)) {
            return List.of();
        }
        // A comma in a URL that was not quoted would otherwise cut it short and shift every cell after it.
        if (row.cells().size() > plan.room()) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("imports.too-many-cells"));
        }
        if (plan.strict() && ResultFile.isUnmended(plan.header(), row)) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("imports.unmended-row"));
        }
        return new RowParser(plan, mend(row, (field, repair) -> {})).links();
    }

    boolean isData(SheetRow row) {
        return CellValues.isUrl(plan.address(row, ImportField.URL)) || !isFiller(row);
    }

    SheetRow mend(SheetRow row, BiConsumer<ImportField, CosmeticCells.Repair> losses) {
        return plan.tidy() && !plan.readsOwnExport() ? cosmetics.mend(row, losses) : row;
    }

    /** Whether the row brings along an old code whose link has expired. */
    boolean movesInExpired(SheetRow row, Instant now) {
        try {
            String expiry = plan.text(row, ImportField.EXPIRES_AT);
            return !CellValues.meansNone(expiry)
                    && !plan.expiry(expiry).isAfter(now)
                    && read(row).stream().anyMatch(link -> link.body().has("code"));
        } catch (IllegalArgumentException | ApiException e) {
            return false; // The row will fail with an error of its own.
        }
    }

    /** The host that the row's link used to be on. */
    @Nullable
    String hostOf(SheetRow row) {
        return new RowCodes(plan).host(mend(row, (field, repair) -> {}));
    }

    private boolean isFiller(SheetRow row) {
        String first =
                row.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("");
        return row.cells().equals(plan.header())
                || row.cells().stream().allMatch(cell -> FILLER.matcher(cell).matches())
                // Where one URL serves every row, a row that begins with Sum is a person's.
                || (!plan.defaults().has("url")
                        && plan.urlTemplate() == null
                        && first.length() < 20
                        && TOTALS.contains(KnownHeadings.normalize(first)));
    }
}
