package io.linkshard.create.transfer.imports;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites what finished imports have stored, for an erasure. */
@Component
final class ImportTraceStore {
    private final Servers servers;
    private final ImportStore imports;

    ImportTraceStore(Servers servers, ImportStore imports) {
        this.servers = servers;
        this.imports = imports;
    }

    boolean anyRunning(long workspaceId, Instant startedBy) {
        return !jdbc().queryForList(
                        "SELECT id FROM import_job WHERE state = ? AND workspace_id = ? AND created_at <= ? LIMIT 1",
                        Import.State.RUNNING.key(),
                        workspaceId,
                        startedBy.toEpochMilli())
                .isEmpty();
    }

    /** Where each of the import's stored batches begins. */
    List<Integer> firstRows(long id) {
        return jdbc().query("SELECT first_row FROM import_batch WHERE import_id = ?", (row, n) -> row.getInt(1), id);
    }

    /** Empty if its retention has ended meanwhile. */
    ImportStore.Batch batch(long id, int firstRow) {
        try {
            return imports.batch(id, firstRow);
        } catch (EmptyResultDataAccessException e) {
            return new ImportStore.Batch(List.of(), List.of());
        }
    }

    /** @param sheetRows those whose error, if they have one, is replaced */
    void replace(long id, int firstRow, ImportStore.Batch batch, List<Integer> sheetRows, Message error) {
        byte[] content = Compression.of(batch.rows());
        byte[] results = batch.results().isEmpty() ? null : Compression.of(batch.results());
        servers.main().transaction(jdbc -> {
            jdbc.batchUpdate(
                    "UPDATE import_error SET message = ?, encoded_message = ? WHERE import_id = ? AND sheet_row = ?",
                    sheetRows.stream()
                            .map(row -> new Object[] {error.english(), error.encode(), id, row})
                            .toList());
            return jdbc.update(
                    "UPDATE import_batch SET content = ?, results = ? WHERE import_id = ? AND first_row = ?",
                    content,
                    results,
                    id,
                    firstRow);
        });
    }

    /** Changes the file's name, and every string in the plan: headings, options and notes. */
    void rewritePlan(Import job, UnaryOperator<String> change) {
        JsonNode stored = Json.MAPPER.readTree(job.plan().toJson());
        JsonNode plan = rewritten(stored.deepCopy(), change);
        String name = job.name() == null ? null : change.apply(job.name());
        if (!plan.equals(stored) || !Objects.equals(name, job.name())) {
            jdbc().update("UPDATE import_job SET name = ?, plan = ? WHERE id = ?", name, plan.toString(), job.id());
        }
    }

    private static JsonNode rewritten(JsonNode json, UnaryOperator<String> change) {
        if (json instanceof ObjectNode object) {
            List.copyOf(object.propertyNames()).forEach(name -> object.set(name, rewritten(object.get(name), change)));
        } else if (json instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(i -> array.set(i, rewritten(array.get(i), change)));
        }
        return json.isString() ? Json.MAPPER.getNodeFactory().stringNode(change.apply(json.asString())) : json;
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
