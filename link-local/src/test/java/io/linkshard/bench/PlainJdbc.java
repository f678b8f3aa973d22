package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.system.TestSql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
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
     * Commits the four rows that a create writes: the link, its workspace's usage, its shard's counter and the entry in
     * the change log. They go to empty copies of the service's tables.
     *
     * @param model the code of a link whose row the new ones are patterned on
     */
    static Step creating(TestSql sql, String model) {
        Stream.concat(
                        Stream.of("link_usage", "shard_counter", "change_log"),
                        Shards.all().stream().map(shard -> "link_" + shard))
                .forEach(table -> sql.update("CREATE TABLE plain_" + table + " LIKE " + table));
        sql.update("INSERT INTO plain_shard_counter (shard) SELECT shard FROM shard_counter");
        Map<String, Object> pattern = sql.rows(
                        "SELECT * FROM link_" + new ShortCode(model).shard() + " WHERE code = ?", model)
                .get(0);
        String columns =
                " (" + String.join(", ", pattern.keySet()) + ") VALUES (?" + ",?".repeat(pattern.size() - 1) + ")";
        return connection -> {
            Random random = ThreadLocalRandom.current();
            ShortCode code = new ShortCode(Long.toString(random.nextLong() >>> 8, Character.MAX_RADIX));
            long now = System.currentTimeMillis();
            Map<String, Object> row = new LinkedHashMap<>(pattern);
            row.putAll(
                    Map.of("code", code.value(), "url_digest", random.nextLong(), "created_at", now, "review_at", now));
            if (connection.getAutoCommit()) {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
                connection.setAutoCommit(false);
            }
            update(
                    connection,
                    "INSERT INTO plain_link_" + code.shard() + columns,
                    row.values().toArray());
            update(
                    connection,
                    "INSERT INTO plain_link_usage VALUES (1, 0, ?, 1) ON DUPLICATE KEY UPDATE links = links + 1",
                    code.shard());
            update(
                    connection,
                    "UPDATE plain_shard_counter SET head = LAST_INSERT_ID(head + 1) WHERE shard = ?",
                    code.shard());
            update(
                    connection,
                    "INSERT INTO plain_change_log VALUES (?, LAST_INSERT_ID(), 0, ?, 1, ?)",
                    code.shard(),
                    code.value(),
                    now);
            connection.commit();
        };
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
