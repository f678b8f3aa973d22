package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import com.zaxxer.hikari.metrics.micrometer.MicrometerMetricsTrackerFactory;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.linkshard.create.platform.problem.ApiException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * One MySQL server, addressed directly: for fan-outs, bulk writes and bookkeeping, which name physical tables such as
 * {@code link_17}. Its pool bounds the work in progress, and while its {@link ServerMonitor} cannot reach it every call fails
 * at once, so that a dead server ties up no threads.
 */
public final class Server {
    private static final Logger log = LoggerFactory.getLogger(Server.class);
    private static final int ATTEMPTS = 4;

    private final String name;
    private final List<Integer> shards;
    private final HikariDataSource pool = new HikariDataSource();
    private final HikariDataSource reserve = new HikariDataSource();
    private final DataSource connections = new ReservedConnections(pool, reserve);
    private final JdbcTemplate jdbc = new JdbcTemplate(connections);
    private final TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(connections));
    private final CircuitBreaker breaker;
    private volatile @Nullable ShardCounters counters;
    private volatile boolean readOnly;

    Server(
            String name,
            String url,
            String username,
            String password,
            int poolSize,
            List<Integer> shards,
            MeterRegistry meters) {
        this.name = name;
        this.shards = List.copyOf(shards);
        pool.setPoolName(name);
        pool.setJdbcUrl(url);
        pool.setUsername(username);
        pool.setPassword(password);
        pool.setMaximumPoolSize(poolSize);
        pool.setMinimumIdle(2);
        pool.setConnectionTimeout(5_000);
        pool.setValidationTimeout(1_000);
        pool.setInitializationFailTimeout(-1);
        // No gap locks, which deadlock concurrent inserts; nothing here reads twice in one snapshot.
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setDataSourceProperties(driverProperties(Duration.ofSeconds(20)));
        pool.setMetricsTrackerFactory(new MicrometerMetricsTrackerFactory(meters));
        pool.copyStateTo(reserve);
        reserve.setPoolName(name + "-reserve");
        reserve.setMaximumPoolSize(ReservedConnections.SIZE);
        reserve.setMinimumIdle(0);
        breaker = CircuitBreaker.of(
                name,
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(2)
                        .minimumNumberOfCalls(2)
                        .failureRateThreshold(100)
                        .waitDurationInOpenState(Duration.ofMillis(500))
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .build());
        Gauge.builder("link.mysql.up", this, server -> server.up() && !server.readOnly ? 1 : 0)
                .description("Whether the MySQL server answers and takes writes")
                .tag("server", name)
                .register(meters);
    }

    /** {@code main}, {@code server0} and so on, or {@code history}. */
    public String name() {
        return name;
    }

    public List<Integer> shards() {
        return shards;
    }

    public boolean up() {
        return counters != null && breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    /** @throws ApiException as "unavailable" while the server is down or not yet migrated */
    public void requireUp() {
        if (!up()) {
            throw ApiException.unavailable();
        }
    }

    /** Joins this thread's {@link #transaction}, if it is in one. */
    public JdbcTemplate jdbc() {
        requireUp();
        return jdbc;
    }

    /** Runs the work in one transaction, and again if MySQL picks it as the loser of a deadlock. */
    public <T> T transaction(Function<JdbcTemplate, T> work) {
        requireUp();
        return retryingDeadlocks(() -> requireNonNull(transactions.execute(status -> work.apply(jdbc))));
    }

    /** The last reading of the shard counters, about a tenth of a second old; null while the server is down. */
    public @Nullable ShardCounters counters() {
        return up() ? counters : null;
    }

    /** The last reading however old it is, or null if the server has never answered. */
    public @Nullable ShardCounters lastCounters() {
        return counters;
    }

    /** The pool, for libraries that keep a table of their own. */
    public DataSource dataSource() {
        return pool;
    }

    @Override
    public String toString() {
        return name + " (" + pool.getJdbcUrl().replaceAll("^jdbc:mysql://([^/@]*@)?|\\?.*", "") + ")";
    }

    static <T> T retryingDeadlocks(Supplier<T> transaction) {
        for (int attempt = 1; ; attempt++) {
            try {
                return transaction.get();
            } catch (ConcurrencyFailureException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /**
     * Runs an online {@code ALTER TABLE}, however long it takes. It needs the table to itself for a moment, and gives up
     * if it cannot have that soon, because other statements queue behind it.
     */
    public void alterOnline(String statement) {
        requireUp();
        try (Connection connection = connect(Duration.ZERO);
                Statement sql = connection.createStatement()) {
            sql.execute("SET lock_wait_timeout = 2");
            sql.execute(statement + ", ALGORITHM=INPLACE, LOCK=NONE");
        } catch (SQLException e) {
            throw new UncategorizedSQLException("ALTER TABLE", statement, e);
        }
    }

    /** A connection outside the pool. A timeout of zero is none. */
    Connection connect(Duration timeout) throws SQLException {
        Properties properties = driverProperties(timeout);
        properties.setProperty("user", pool.getUsername());
        properties.setProperty("password", pool.getPassword());
        return DriverManager.getConnection(pool.getJdbcUrl(), properties);
    }

    CircuitBreaker breaker() {
        return breaker;
    }

    void report(ShardCounters reading) {
        counters = reading;
    }

    /**
     * After a failover the old primary lives on, read-only, while its name comes to mean the new one. Only new connections
     * get there, so the pools drop theirs for as long as the server is read-only, and once more afterwards.
     */
    void reportReadOnly(boolean now) {
        if (now != readOnly) {
            log.warn(now ? "MySQL server {} is read-only" : "MySQL server {} takes writes again", this);
        }
        if (now || readOnly) {
            Stream.of(pool, reserve)
                    .map(HikariDataSource::getHikariPoolMXBean)
                    .filter(Objects::nonNull)
                    .forEach(HikariPoolMXBean::softEvictConnections);
        }
        readOnly = now;
    }

    void close() {
        pool.close();
        reserve.close();
    }

    private static Properties driverProperties(Duration socketTimeout) {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", "2000");
        properties.setProperty("socketTimeout", Long.toString(socketTimeout.toMillis()));
        properties.setProperty("characterEncoding", "UTF-8");
        properties.setProperty("rewriteBatchedStatements", "true");
        properties.setProperty("useLocalSessionState", "true");
        // Lets BulkInsert load from memory. No folder can have this name, so a server gets none of our files.
        properties.setProperty("allowLoadLocalInfileInPath", "/dev/null/none");
        return properties;
    }
}
