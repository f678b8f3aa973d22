package io.linkshard.create.transfer.imports;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.platform.message.Message;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An import as its workspace sees it. In a dry run the counts say what a real one would do.
 *
 * @param state {@code running}, {@code done}, {@code failed} or {@code cancelled}
 * @param processed of the {@code rows}
 * @param created links, of which a row may give several
 * @param existing links that were there already
 * @param failed rows
 * @param errors of the first 1,000 rows that failed; empty in a list
 * @param failure why the state is {@code failed}
 * @param campaign the value of the filter {@code import} for its links: its own id, or that of the import it continues
 * @param history only for a file that has single clicks, which are not among the {@code rows}
 */
public record ImportView(
        long id,
        @Nullable String name,
        String state,
        boolean dryRun,
        boolean personal,
        long rows,
        long processed,
        long created,
        long existing,
        long failed,
        List<RowError> errors,
        @Nullable Message failure,
        List<ImportPreview.Column> columns,
        List<Message> notes,
        boolean hasResult,
        Instant createdAt,
        @Nullable Instant finishedAt,
        long campaign,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable History history) {

    /**
     * @param existing clicks that an earlier import has added
     * @param skipped clicks whose link is not in the workspace, or whose time cannot be read
     */
    @Schema(name = "ImportHistory")
    public record History(long clicks, long added, long existing, long skipped) {}

    /** @param row as a spreadsheet numbers it */
    public record RowError(int row, Message message) {}
}
