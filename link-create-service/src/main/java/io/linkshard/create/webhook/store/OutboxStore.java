package io.linkshard.create.webhook.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code webhook_outbox}, of which each server has one. */
@Component
public final class OutboxStore {
    private static final int NO_SHARD = -1;
    private static final int ENTRIES_PER_SCAN = 1_000;

    private final Clock clock;

    record Row(long dueAt, OutboxEntry entry) {}

    private record Key(long dueAt, String id) {}

    OutboxStore(Clock clock) {
        this.clock = clock;
    }

    /**
     * Hands over the oldest entries that are due, and removes them if the handler returns. They stay locked meanwhile, so
     * other instances take other entries, and get these the moment that this one dies.
     *
     * @return since when the entries that may be left have waited; empty if none is due
     */
    public OptionalLong drain(Server server, int limit, Consumer<List<OutboxEntry>> handler) {
        return server.transaction(jdbc -> {
            List<Row> rows = jdbc.query(
                    "SELECT due_at, entry FROM webhook_outbox WHERE due_at <= ? ORDER BY due_at, id LIMIT ? FOR UPDATE SKIP LOCKED",
                    (row, n) -> new Row(row.getLong(1), Json.read(row.getBytes(2), OutboxEntry.class)),
                    clock.millis(),
                    limit);
            if (!rows.isEmpty()) {
                handler.accept(rows.stream().map(Row::entry).toList());
                delete(
                        jdbc,
                        rows.stream()
                                .map(row -> new Key(row.dueAt(), row.entry().id()))
                                .toList());
            }
            return rows.size() < limit
                    ? OptionalLong.empty()
                    : OptionalLong.of(rows.get(limit - 1).dueAt());
        });
    }

    static void insert(JdbcTemplate transaction, List<Row> rows) {
        List<Object[]> values = new ArrayList<>();
        for (Row row : rows) {
            LinkKey link = row.entry().link();
            values.add(new Object[] {
                row.dueAt(), row.entry().id(), link == null ? NO_SHARD : link.shard(), Json.write(row.entry())
            });
        }
        transaction.batchUpdate(
                "INSERT IGNORE INTO webhook_outbox (due_at, id, shard, entry) VALUES (?,?,?,?)", values);
    }

    /** Removes those of the entries that are still held back, and returns their ids. It never waits for a lock. */
    Set<String> withdraw(JdbcTemplate transaction, List<String> ids) {
        if (ids.isEmpty()) {
            return Set.of();
        }
        List<Key> held = transaction.query(
                "SELECT due_at, id FROM webhook_outbox WHERE due_at > " + clock.millis() + " AND id IN ("
                        + Sql.placeholders(ids.size()) + ") FOR UPDATE SKIP LOCKED",
                (row, n) -> new Key(row.getLong(1), row.getString(2)),
                ids.toArray());
        delete(transaction, held);
        return held.stream().map(Key::id).collect(Collectors.toSet());
    }

    /** Removes the workspace's entries that meet the test. For one that a relay holds, it waits until that is a delivery. */
    void erase(Server server, long workspaceId, Predicate<OutboxEntry> unwanted) {
        Key after = new Key(-1, "");
        List<Row> rows;
        do {
            rows = server.jdbc()
                    .query(
                            "SELECT due_at, entry FROM webhook_outbox WHERE due_at > ? OR (due_at = ? AND id > ?) ORDER BY due_at, id LIMIT "
                                    + ENTRIES_PER_SCAN,
                            (row, n) -> new Row(row.getLong(1), Json.read(row.getBytes(2), OutboxEntry.class)),
                            after.dueAt(),
                            after.dueAt(),
                            after.id());
            List<Key> found = new ArrayList<>();
            for (Row row : rows) {
                after = new Key(row.dueAt(), row.entry().id());
                if (row.entry().workspaceId() == workspaceId && unwanted.test(row.entry())) {
                    found.add(after);
                }
            }
            delete(server.jdbc(), found);
        } while (rows.size() == ENTRIES_PER_SCAN);
    }

    /** A DELETE with a list of keys may scan a small table, and would then wait for rows that others hold. */
    private static void delete(JdbcTemplate transaction, List<Key> keys) {
        if (keys.isEmpty()) {
            return;
        }
        List<Object> arguments = new ArrayList<>();
        List<String> ranges = new ArrayList<>();
        keys.stream().collect(Collectors.groupingBy(Key::dueAt)).forEach((dueAt, same) -> {
            ranges.add("(due_at = " + dueAt + " AND id IN (" + Sql.placeholders(same.size()) + "))");
            same.forEach(key -> arguments.add(key.id()));
        });
        transaction.update(
                "DELETE o FROM webhook_outbox o FORCE INDEX (PRIMARY) WHERE " + String.join(" OR ", ranges),
                arguments.toArray());
    }
}
