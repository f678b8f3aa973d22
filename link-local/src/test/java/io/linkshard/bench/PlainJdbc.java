package io.linkshard.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.system.TestSql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Baselines: what MySQL does for clients that talk straight to it, each on a connection of its own. */
final class PlainJdbc {
    /** One operation of one client. */
    interface Step {
        void run(Connection connection) throws SQLException;
    }

    private PlainJdbc() {}

    /** Steps a second, over all clients. */
    static double rate(TestSql sql, int clients, int seconds, Step step) throws Exception {
        List<Connection> connections = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            for (int i = 0; i < clients; i++) {
                connections.add(sql.connect());
            }
            long began = System.nanoTime();
            List<Future<Long>> counts = connections.stream()
                    .map(connection -> threads.submit(() -> {
                        long count = 0;
                        for (; Bench.secondsSince(began) < seconds; count++) {
                            step.run(connection);
                        }
                        return count;
                    }))
                    .toList();
            long total = 0;
            for (Future<Long> count : counts) {
                total += count.get();
            }
            return total / Bench.secondsSince(began);
        } finally {
            threads.shutdownNow();
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    /** Reads the whole row of one link after another. */
    static Step selecting(List<String> codes) {
        AtomicInteger next = new AtomicInteger();
        return connection -> {
            ShortCode code = new ShortCode(codes.get(next.getAndIncrement() % codes.size()));
            try (var select = connection.prepareStatement(
                    "SELECT * FROM link_" + code.shard() + " WHERE domain_id = 0 AND code = ?")) {
                select.setString(1, code.value());
                try (ResultSet row = select.executeQuery()) {
                    assertThat(row.next()).isTrue();
                }
            }
        };
    }

    /**
     * Commits the rows that a create writes: the link, its group's row in the link index, its workspace's usage, its shard's
     * counter and the entry in the change log. They go to empty copies of the service's tables.
     *
     * @param model the code of a link whose row the new ones are patterned on
     * @param links how many share a commit, with one statement for each table
     */
    static Step creating(TestSql sql, String model, int links) {
        Stream.concat(
                        Stream.of("link_usage", "shard_counter", "change_log"),
                        Shards.all().stream().flatMap(shard -> Stream.of("link_" + shard, "link_index_" + shard)))
                .forEach(table -> sql.update("CREATE TABLE IF NOT EXISTS plain_" + table + " LIKE " + table));
        sql.update("INSERT IGNORE INTO plain_shard_counter (shard) SELECT shard FROM shard_counter");
        int shardOfModel = new ShortCode(model).shard();
        Map<String, Object> link = sql.rows("SELECT * FROM link_" + shardOfModel + " WHERE code = ?", model)
                .get(0);
        List<Map<String, Object>> terms =
                sql.rows("SELECT * FROM link_index_" + shardOfModel + " WHERE code = ?", model);
        return connection -> {
            Random random = ThreadLocalRandom.current();
            long now = System.currentTimeMillis();
            Map<Integer, List<String>> codes = Stream.generate(
                            () -> Long.toString(random.nextLong() >>> 8, Character.MAX_RADIX))
                    .limit(links)
                    .sorted()
                    .collect(groupingBy(code -> new ShortCode(code).shard(), TreeMap::new, Collectors.toList()));
            if (connection.getAutoCommit()) {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
                connection.setAutoCommit(false);
            }
            for (var shard : codes.entrySet()) {
                insert(
                        connection,
                        "plain_link_" + shard.getKey(),
                        shard.getValue().stream()
                                .map(code -> like(
                                        link,
                                        Map.of(
                                                "code",
                                                code,
                                                "url_digest",
                                                random.nextLong(),
                                                "created_at",
                                                now,
                                                "review_at",
                                                now)))
                                .toList());
                insert(
                        connection,
                        "plain_link_index_" + shard.getKey(),
                        shard.getValue().stream()
                                .flatMap(code ->
                                        terms.stream().map(term -> like(term, Map.of("code", code, "created_at", now))))
                                .toList());
            }
            update(
                    connection,
                    "INSERT INTO plain_link_usage VALUES (1, 0, ?, ?) ON DUPLICATE KEY UPDATE links = links + VALUES(links)",
                    codes.keySet().iterator().next(),
                    links);
            for (var shard : codes.entrySet()) {
                List<String> some = shard.getValue();
                update(
                        connection,
                        "UPDATE plain_shard_counter SET head = LAST_INSERT_ID(head + ?) WHERE shard = ?",
                        some.size(),
                        shard.getKey());
                update(
                        connection,
                        IntStream.range(0, some.size())
                                .mapToObj(i ->
                                        "(%d, LAST_INSERT_ID() - %d, 0, ?, 1, %d)".formatted(shard.getKey(), i, now))
                                .collect(joining(",", "INSERT INTO plain_change_log VALUES ", "")),
                        some.toArray());
            }
            connection.commit();
        };
    }

    private static Map<String, Object> like(Map<String, Object> pattern, Map<String, Object> changes) {
        Map<String, Object> row = new LinkedHashMap<>(pattern);
        row.putAll(changes);
        return row;
    }

    /** In one statement. */
    private static void insert(Connection connection, String table, List<Map<String, Object>> rows)
            throws SQLException {
        String values = "(?" + ",?".repeat(rows.get(0).size() - 1) + ")";
        update(
                connection,
                "INSERT INTO " + table + " (" + String.join(", ", rows.get(0).keySet()) + ") VALUES "
                        + String.join(",", Collections.nCopies(rows.size(), values)),
                rows.stream().flatMap(row -> row.values().stream()).toArray());
    }

    private static void update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.executeUpdate();
        }
    }
}
