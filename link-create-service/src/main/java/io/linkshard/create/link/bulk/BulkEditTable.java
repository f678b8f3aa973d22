package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.Fields;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** The table {@code bulk_edit}. A row is running for as long as it has no time of finishing. */
@Component
final class BulkEditTable {
    private static final int MAX_ERRORS = 100;
    private static final String VIEW =
            "SELECT id, state, matched, changed, failed, errors, failure, created_at, finished_at FROM bulk_edit";

    private final Servers servers;
    private final Clock clock;

    /** @param cursor where in the list the work goes on */
    record Running(long id, Task task, String cursor, List<BulkEditView.LinkError> errors) {}

    BulkEditTable(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    long insert(Task task) {
        return servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO bulk_edit (workspace_id, state, task, errors, created_at) VALUES (?, 'running', ?, '[]', ?)",
                    task.filter().workspaceId(),
                    Json.MAPPER.writeValueAsString(task),
                    clock.millis());
            return requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        });
    }

    Optional<BulkEditView> find(long workspaceId, long id) {
        return jdbc().query(VIEW + " WHERE workspace_id = ? AND id = ?", BulkEditTable::view, workspaceId, id).stream()
                .findAny();
    }

    List<BulkEditView> before(long workspaceId, long id, int limit) {
        String select = VIEW + " WHERE workspace_id = ? AND id < ? ORDER BY id DESC LIMIT ?";
        return jdbc().query(select, BulkEditTable::view, workspaceId, id, limit);
    }

    /** Each workspace's oldest, so that its edits take effect in the order they were asked for. */
    List<Long> due() {
        String select = "SELECT MIN(id) FROM bulk_edit WHERE finished_at IS NULL GROUP BY workspace_id";
        return jdbc().query(select, (row, n) -> row.getLong(1));
    }

    Optional<Running> running(long id) {
        RowMapper<Running> mapper = (row, n) -> new Running(
                id, Json.MAPPER.readValue(row.getString("task"), Task.class), row.getString("done_until"), errors(row));
        return jdbc().query("SELECT * FROM bulk_edit WHERE id = ? AND finished_at IS NULL", mapper, id).stream()
                .findAny();
    }

    /**
     * Records a step, unless another instance has just recorded the same one.
     *
     * @param cursor null after the last step
     */
    void advance(Running edit, @Nullable String cursor, int matched, int changed, List<BulkEditView.LinkError> errors) {
        var firstErrors = Stream.concat(edit.errors().stream(), errors.stream())
                .limit(MAX_ERRORS)
                .toList();
        servers.main().transaction(jdbc -> {
            int recorded = jdbc.update(
                    "UPDATE bulk_edit SET done_until = ?, matched = matched + ?, changed = changed + ?,"
                            + " failed = failed + ?, errors = ? WHERE id = ? AND done_until = ?",
                    requireNonNullElse(cursor, "end"),
                    matched,
                    changed,
                    errors.size(),
                    Json.MAPPER.writeValueAsString(firstErrors),
                    edit.id(),
                    edit.cursor());
            if (recorded == 1 && cursor == null) {
                finish(edit.id(), "done", null);
            }
            return recorded;
        });
    }

    /** An edit that has already ended stays as it ended. */
    void finish(long id, String state, @Nullable String failure) {
        jdbc().update(
                        "UPDATE bulk_edit SET state = ?, failure = ?, finished_at = ? WHERE id = ? AND finished_at IS NULL",
                        state,
                        failure == null ? null : Fields.abbreviate(failure, 499),
                        clock.millis(),
                        id);
    }

    void forgetOlderThan(Duration age) {
        jdbc().update("DELETE FROM bulk_edit WHERE finished_at < ? LIMIT 1000", clock.millis() - age.toMillis());
    }

    private static BulkEditView view(ResultSet row, int number) throws SQLException {
        return new BulkEditView(
                row.getLong("id"),
                row.getString("state"),
                row.getLong("matched"),
                row.getLong("changed"),
                row.getLong("failed"),
                errors(row),
                row.getString("failure"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                Sql.instant(Sql.longOrNull(row, "finished_at")));
    }

    private static List<BulkEditView.LinkError> errors(ResultSet row) throws SQLException {
        return List.of(Json.MAPPER.readValue(row.getString("errors"), BulkEditView.LinkError[].class));
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
