package io.linkshard.create.link.bulk;

import io.linkshard.common.Json;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Erases a person from the filters and patches that bulk edits have stored. */
@Component
public final class BulkEditTraceStore {
    private static final int EDITS_PER_QUERY = 50;

    private final Servers servers;

    BulkEditTraceStore(Servers servers) {
        this.servers = servers;
    }

    /** Whether an edit that was asked for by then may still change links. */
    public boolean anyRunning(long workspaceId, Instant startedBy) {
        return !servers.main()
                .jdbc()
                .queryForList(
                        "SELECT id FROM bulk_edit WHERE workspace_id = ? AND finished_at IS NULL AND created_at <= ? LIMIT 1",
                        workspaceId,
                        startedBy.toEpochMilli())
                .isEmpty();
    }

    /** A finished edit keeps its kind and its counts, which are all that is shown of it. */
    public void erase(long workspaceId, ErasedId id) {
        JdbcTemplate jdbc = servers.main().jdbc();
        long after = 0;
        List<Map.Entry<Long, String>> tasks;
        do {
            tasks = jdbc.query(
                    "SELECT id, task FROM bulk_edit WHERE workspace_id = ? AND id > ? AND finished_at IS NOT NULL ORDER BY id LIMIT "
                            + EDITS_PER_QUERY,
                    (row, n) -> Map.entry(row.getLong(1), row.getString(2)),
                    workspaceId,
                    after);
            for (Map.Entry<Long, String> stored : tasks) {
                after = stored.getKey();
                if (id.isNamedIn(Json.MAPPER.readTree(stored.getValue()))) {
                    BulkEditTask task = BulkEditTask.fromJson(stored.getValue());
                    jdbc.update(
                            "UPDATE bulk_edit SET task = ? WHERE id = ?",
                            BulkEditTask.ofPicked(workspaceId, task.by(), task.patch() == null)
                                    .toJson(),
                            after);
                }
            }
        } while (tasks.size() == EDITS_PER_QUERY);
    }
}
