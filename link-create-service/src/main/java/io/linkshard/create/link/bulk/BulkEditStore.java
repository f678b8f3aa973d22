package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import io.linkshard.common.Json;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Transactions;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Mapper;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The table {@code bulk_edit}. */
@Component
final class BulkEditStore {
    private static final int MAX_ERRORS = 100;
    private static final int MAX_FAILURE = 499;
    private static final String[] VIEW_COLUMNS = {
        "id, state, matched, changed, failed, errors, failure, encoded_failure, created_at, finished_at",
        "JSON_EXTRACT(task, '$.undoes') + 0 AS undoes",
        "JSON_CONTAINS_PATH(COALESCE(JSON_EXTRACT(task, '$.task'), task), 'one', '$.patch') AS patches"
    };

    private final BulkEditMapper mapper;
    private final Transactions transactions;
    private final Clock clock;

    @Mapper
    interface BulkEditMapper extends BaseMapper<BulkEditRow> {}

    /** @param cursor where the work goes on; empty at the start */
    record Progress(long id, BulkEditTask task, String cursor, List<BulkEditView.LinkError> errors) {}

    private record StoredError(
            String code,
            String domain,
            String message,
            @Nullable String encodedMessage) {
        static StoredError of(BulkEditView.LinkError error) {
            return new StoredError(
                    error.code(),
                    error.domain(),
                    error.message().english(),
                    error.message().encode());
        }

        BulkEditView.LinkError toView() {
            return new BulkEditView.LinkError(code, domain, Message.decode(message, encodedMessage));
        }
    }

    BulkEditStore(BulkEditMapper mapper, Transactions transactions, Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** For the job to work through. */
    long insert(BulkEditTask task) {
        return insert(task, new BulkEditRow());
    }

    /** For an edit that its caller makes at once, and that the job must leave alone. */
    Progress insertFinished(BulkEditTask task) {
        BulkEditRow row = new BulkEditRow();
        row.state = "done";
        row.finishedAt = clock.millis();
        return new Progress(insert(task, row), task, "", List.of());
    }

    private long insert(BulkEditTask task, BulkEditRow row) {
        row.workspaceId = task.workspaceId();
        row.task = task.toJson();
        row.createdAt = clock.millis();
        transactions.onMain(() -> mapper.insert(row));
        return requireNonNull(row.id);
    }

    Optional<BulkEditView> find(long workspaceId, long id) {
        return views(inWorkspace(workspaceId).eq("id", id)).stream().findAny();
    }

    List<BulkEditView> before(long workspaceId, long id, int limit) {
        return views(inWorkspace(workspaceId).lt("id", id).orderByDesc("id").last("LIMIT " + limit));
    }

    Optional<BulkEditView> runningUndoOf(long workspaceId, long id) {
        return views(inWorkspace(workspaceId).gt("id", id).isNull("finished_at")).stream()
                .filter(edit -> Objects.equals(edit.undoes(), id))
                .findAny();
    }

    /** Each workspace's oldest, so that its edits take effect in the order they were asked for. */
    List<Long> due() {
        return ids(query().select("MIN(id) AS id").isNull("finished_at").groupBy("workspace_id"));
    }

    Optional<Progress> running(long id) {
        return select(query().eq("id", id).isNull("finished_at")).stream()
                .map(row -> new Progress(id, BulkEditTask.fromJson(row.task), row.doneUntil, errors(row)))
                .findAny();
    }

    /**
     * Records a step, unless another instance has just recorded the same one.
     *
     * @param cursor null after the last step
     * @param changedInAll what the edit is known to have changed. It is more than its steps add up to if one crashed.
     */
    void advance(Progress edit, BulkEditStep step, @Nullable String cursor, long changedInAll) {
        var errors = Stream.concat(edit.errors().stream(), step.errors().stream())
                .limit(MAX_ERRORS)
                .map(StoredError::of)
                .toList();
        UpdateWrapper<BulkEditRow> update = new UpdateWrapper<BulkEditRow>()
                .set("done_until", requireNonNullElse(cursor, "end"))
                .set("errors", Json.MAPPER.writeValueAsString(errors))
                .setSql("changed = GREATEST(changed + {0}, {1})", step.changed(), changedInAll)
                .setSql("failed = failed + {0}", step.errors().size())
                .setSql("matched = GREATEST(matched + {0}, changed + failed)", step.matched())
                .eq("id", edit.id())
                .eq("done_until", edit.cursor());
        transactions.onMain(() -> mapper.update(update) == 1 && cursor == null && finish(edit.id(), "done", null));
    }

    /** An edit that has already ended stays as it ended, and the answer is then false. */
    boolean finish(long id, String state, @Nullable Message failure) {
        UpdateWrapper<BulkEditRow> update = new UpdateWrapper<BulkEditRow>()
                .set("state", state)
                .set("failure", failure == null ? null : Text.abbreviate(failure.english(), MAX_FAILURE))
                .set("encoded_failure", failure == null ? null : failure.encode())
                .set("finished_at", clock.millis())
                .eq("id", id)
                .isNull("finished_at");
        return transactions.onMain(() -> mapper.update(update) == 1);
    }

    List<Long> finishedBefore(Instant time, int limit) {
        return ids(query().select("id").lt("finished_at", time.toEpochMilli()).last("LIMIT " + limit));
    }

    void delete(long id) {
        transactions.onMain(() -> mapper.delete(query().eq("id", id)));
    }

    private List<BulkEditView> views(QueryWrapper<BulkEditRow> query) {
        return select(query.select(VIEW_COLUMNS)).stream()
                .map(row -> new BulkEditView(
                        requireNonNull(row.id),
                        row.undoes != null ? "undo" : row.patches ? "edit" : "delete",
                        row.undoes,
                        row.state,
                        row.matched,
                        row.changed,
                        row.failed,
                        errors(row),
                        row.failure == null ? null : Message.decode(row.failure, row.encodedFailure),
                        Instant.ofEpochMilli(row.createdAt),
                        Sql.instant(row.finishedAt)))
                .toList();
    }

    private List<Long> ids(QueryWrapper<BulkEditRow> query) {
        return select(query).stream().map(row -> requireNonNull(row.id)).toList();
    }

    private List<BulkEditRow> select(QueryWrapper<BulkEditRow> query) {
        return transactions.onMain(() -> mapper.selectList(query));
    }

    private static QueryWrapper<BulkEditRow> inWorkspace(long workspaceId) {
        return query().eq("workspace_id", workspaceId);
    }

    private static QueryWrapper<BulkEditRow> query() {
        return new QueryWrapper<>();
    }

    private static List<BulkEditView.LinkError> errors(BulkEditRow row) {
        return Stream.of(Json.MAPPER.readValue(row.errors, StoredError[].class))
                .map(StoredError::toView)
                .toList();
    }
}
