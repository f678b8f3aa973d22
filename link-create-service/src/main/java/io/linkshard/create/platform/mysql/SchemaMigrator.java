package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.Shards;
import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.migration.JavaMigration;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Brings every server's tables up to date, after checking that the shards are where the settings say. There are four
 * sets of migrations under {@code db/}: {@code main}, for the main server; {@code server}, for each server that holds
 * shards; {@code shard}, for each shard; and {@code history}, for each shard wherever its history is kept.
 */
final class SchemaMigrator implements AutoCloseable {
    /** The name of a lock on one database, as SQL. */
    static final String LOCK = "MD5(CONCAT('linkshard', DATABASE()))";

    private final Servers servers;
    private final Map<Server, SingleConnectionDataSource> connections = new HashMap<>();

    /** The settings and the data disagree, so there is no point in trying again. */
    static final class ShardMapMismatchException extends RuntimeException {
        ShardMapMismatchException(String detail) {
            super("The shard map in link.mysql does not match the data: " + detail + ". No table was made.");
        }
    }

    SchemaMigrator(Servers servers) {
        this.servers = servers;
    }

    /** Instances that start together take turns: the lock is held until {@link #close}. */
    void lock() throws SQLException {
        for (Server server : servers.withHistory()) {
            connections.put(server, new SingleConnectionDataSource(server.connect(Duration.ZERO), true));
        }
        JdbcTemplate main = jdbc(servers.main());
        if (!Objects.equals(1, main.queryForObject("SELECT GET_LOCK(" + LOCK + ", 600)", Integer.class))) {
            throw new SQLTransientConnectionException("Another instance is still migrating");
        }
    }

    void migrate(Clock clock) throws SQLException, IOException {
        lock();
        JdbcTemplate main = jdbc(servers.main());
        boolean placed = tables(servers.main()).contains("installation")
                && !main.queryForList("SELECT id FROM installation WHERE placed")
                        .isEmpty();
        for (Server server : servers.all()) {
            checkPlacement(server, placed);
        }

        apply(servers.main(), "main", List.of());
        for (Server server : servers.all()) {
            apply(server, "server", List.of());
            apply(server, "shard", server.shards());
            if (servers.historyServer().isEmpty()) {
                apply(server, "history", server.shards());
            }
        }
        if (servers.historyServer().isPresent()) {
            apply(servers.historyServer().get(), "history", Shards.all());
        }
        servers.withHistory().forEach(server -> CodeColumns.widenExisting(jdbc(server)));
        if (!placed) {
            initializeInstallation(clock);
        }
    }

    /** The tables that ShardingSphere must be told are not sharded. */
    List<String> unshardedTables() {
        return tables(servers.main()).stream()
                .filter(table -> !table.matches(".*_\\d+|flyway_.*"))
                .toList();
    }

    private void checkPlacement(Server server, boolean placed) {
        Set<String> tables = tables(server);
        boolean counted = tables.contains("shard_counter");
        if (!placed) {
            if (counted
                    && !jdbc(server)
                            .queryForList("SELECT shard FROM shard_counter WHERE head > 0")
                            .isEmpty()) {
                throw new ShardMapMismatchException(
                        server + " holds links, but " + servers.main() + " is a new installation");
            }
            return;
        }
        List<Integer> held = counted
                ? jdbc(server).query("SELECT shard FROM shard_counter ORDER BY shard", (row, n) -> row.getInt(1))
                : List.of();
        if (!held.equals(server.shards())) {
            throw new ShardMapMismatchException(server + " is given shards " + server.shards() + " and holds " + held);
        }
        Set<String> history = servers.historyServer().map(this::tables).orElse(tables);
        for (int shard : held) {
            if (!tables.contains(ShardTable.LINK.of(shard))) {
                throw new ShardMapMismatchException(server + " has no table " + ShardTable.LINK.of(shard));
            }
            if (!history.contains(ShardTable.LINK_HISTORY.of(shard))) {
                throw new ShardMapMismatchException(
                        servers.historyOf(shard) + " has no table " + ShardTable.LINK_HISTORY.of(shard));
            }
        }
    }

    private void initializeInstallation(Clock clock) {
        for (Server server : servers.all()) {
            jdbc(server)
                    .batchUpdate(
                            "INSERT IGNORE INTO shard_counter (shard) VALUES (?)",
                            server.shards().stream()
                                    .map(shard -> new Object[] {shard})
                                    .toList());
        }
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        jdbc(servers.main())
                .update(
                        "REPLACE INTO installation (id, secret, epoch, directory_version, placed) VALUES (1, ?, ?, ?, TRUE)",
                        secret,
                        clock.millis(),
                        clock.millis());
    }

    private void apply(Server server, String set, List<Integer> shards) throws IOException {
        List<JavaMigration> migrations = new ArrayList<>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath:db/" + set + "/*.sql")) {
            migrations.add(new SqlMigration(file, shards));
        }
        Flyway flyway = Flyway.configure()
                .dataSource(requireNonNull(connections.get(server)))
                .table("flyway_" + set)
                .locations(new String[0])
                .javaMigrations(migrations.toArray(JavaMigration[]::new))
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
        if (Stream.of(flyway.info().all()).map(MigrationInfo::getState).anyMatch(state -> state.isFailed())) {
            flyway.repair();
        }
        flyway.migrate();
    }

    private Set<String> tables(Server server) {
        return new HashSet<>(
                jdbc(server).query("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'", (row, n) -> row.getString(1)));
    }

    private JdbcTemplate jdbc(Server server) {
        return new JdbcTemplate(requireNonNull(connections.get(server)));
    }

    @Override
    public void close() {
        connections.values().forEach(SingleConnectionDataSource::destroy);
    }
}
