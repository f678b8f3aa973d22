package io.linkshard.create.platform.mysql;

import io.linkshard.create.platform.runtime.PeriodicTask;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Reads one server's counters ten times a second, for the relay and the change feed, and thereby learns whether the
 * server is up and takes writes. It has a connection of its own, so that a busy pool is not taken for an outage.
 */
final class ServerMonitor implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(100);
    private static final int READINGS_A_SECOND = 10;
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Server server;
    private final Consumer<JdbcTemplate> alsoRead;
    private final PeriodicTask ticker;
    private @Nullable SingleConnectionDataSource connection;
    private long readings;

    ServerMonitor(Server server, Consumer<JdbcTemplate> alsoRead) {
        this.server = server;
        this.alsoRead = alsoRead;
        ticker = new PeriodicTask(
                "mysql-" + server.name(), () -> server.breaker().executeRunnable(this::read));
    }

    void start() {
        ticker.start(INTERVAL);
    }

    private void read() {
        try {
            if (connection == null) {
                connection = new SingleConnectionDataSource(server.connect(TIMEOUT), true);
            }
            JdbcTemplate jdbc = new JdbcTemplate(connection);
            long started = System.nanoTime();
            alsoRead.accept(jdbc);
            List<ShardCounters.Counter> shards = List.of();
            if (server.shards().isEmpty()) {
                jdbc.execute("DO 1");
            } else {
                shards = jdbc.query(
                        "SELECT shard, head, last_edit, pruned, indexed FROM shard_counter ORDER BY shard",
                        (row, n) -> new ShardCounters.Counter(
                                row.getInt(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5)));
            }
            if (!shards.stream().map(ShardCounters.Counter::shard).toList().equals(server.shards())) {
                throw new IllegalStateException("it no longer holds the shards that the settings give it");
            }
            server.report(new ShardCounters(started, shards));
            if (readings++ % READINGS_A_SECOND == 0) {
                checkWritable(jdbc);
            }
        } catch (SQLException | RuntimeException e) {
            disconnect();
            throw new DataAccessResourceFailureException("MySQL server " + server + ": " + e.getMessage(), e);
        }
    }

    private void checkWritable(JdbcTemplate jdbc) {
        boolean readOnly = Boolean.TRUE.equals(jdbc.queryForObject("SELECT @@global.read_only", Boolean.class));
        server.reportReadOnly(readOnly);
        if (readOnly) {
            // The next connection looks the server's name up again.
            disconnect();
        }
    }

    private void disconnect() {
        if (connection != null) {
            connection.destroy();
            connection = null;
        }
    }

    @Override
    public void close() {
        ticker.close();
    }
}
