package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.Fields;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An import as MySQL has it.
 *
 * @param seed the same for every import of the same rows with the same options in the workspace
 * @param nextRow the index of the first row that has no result yet
 */
record Import(
        long id,
        long workspaceId,
        State state,
        @Nullable String name,
        RequestId seed,
        boolean dryRun,
        Plan plan,
        Origin origin,
        int rows,
        int nextRow,
        int created,
        int existing,
        int failed,
        boolean cancelAsked,
        int faults,
        @Nullable String failure,
        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nullable Instant eraseAt) {

    enum State {
        /** Its batches are still being written; nobody sees it yet. */
        STORING,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Import read(ResultSet row) throws SQLException {
        long id = row.getLong("id");
        Origin by = Json.MAPPER.readValue(row.getString("origin"), Origin.class);
        return new Import(
                id,
                row.getLong("workspace_id"),
                Fields.parseChoice(row.getString("state"), State.class),
                row.getString("name"),
                RequestId.of(row.getBytes("seed")),
                row.getBoolean("dry_run"),
                Json.MAPPER.readValue(row.getString("plan"), Plan.class),
                new Origin(by.userId(), by.keyId(), by.channel(), by.device(), by.address(), id),
                row.getInt("total_rows"),
                row.getInt("next_row"),
                row.getInt("created"),
                row.getInt("existing"),
                row.getInt("failed"),
                row.getBoolean("cancel_asked"),
                row.getInt("faults"),
                row.getString("failure"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                Sql.instant(Sql.longOrNull(row, "finished_at")),
                Sql.instant(Sql.longOrNull(row, "erase_at")));
    }

    boolean hasResult(Instant now) {
        return eraseAt != null && now.isBefore(eraseAt);
    }

    ImportView view(List<ImportView.RowError> errors, Instant now) {
        return new ImportView(
                id,
                name,
                state.key(),
                dryRun,
                plan.personal(),
                rows,
                nextRow,
                created,
                existing,
                failed,
                errors,
                failure,
                plan.describeColumns(),
                plan.notes(),
                hasResult(now),
                createdAt,
                finishedAt);
    }
}
