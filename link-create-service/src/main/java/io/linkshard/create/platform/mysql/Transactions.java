package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection;
import org.apache.shardingsphere.infra.executor.sql.execute.engine.ConnectionMode;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Transactions for mappers. Each must keep to one server: nothing makes two servers commit together. */
@Component
public final class Transactions {
    private final Servers servers;
    private final TransactionTemplate template;
    private final JdbcTemplate sharded;

    Transactions(Servers servers, PlatformTransactionManager manager, ShardedDataSource dataSource) {
        this.servers = servers;
        template = new TransactionTemplate(manager);
        sharded = new JdbcTemplate(dataSource);
    }

    /** For the unsharded tables. The work is run again if it loses a deadlock. */
    public <T> T onMain(Supplier<T> work) {
        return on(servers.main(), jdbc -> work.get());
    }

    /** As {@link #onMain}, for work that also needs the connection that mappers use. */
    public <T> T onMainWithJdbc(Function<JdbcTemplate, T> work) {
        return on(servers.main(), work);
    }

    /**
     * For one shard's tables. The work gets the connection that lies behind the mappers, so that its own statements are in
     * their transaction and ShardingSphere need not route them. They name physical tables.
     */
    public <T> T onShard(int shard, Function<JdbcTemplate, T> work) {
        Server server = servers.of(shard);
        return on(server, routed -> work.apply(physical(routed, server)));
    }

    private static JdbcTemplate physical(JdbcTemplate routed, Server server) {
        Connection connection = requireNonNull(routed.execute((Connection logical) -> logical.unwrap(
                        ShardingSphereConnection.class)
                .getDatabaseConnectionManager()
                .getConnections(ShardingSphereSetup.DATABASE, server.name(), 0, 1, ConnectionMode.CONNECTION_STRICTLY)
                .get(0)));
        return new JdbcTemplate(new SingleConnectionDataSource(connection, true));
    }

    private <T> T on(Server server, Function<JdbcTemplate, T> work) {
        server.requireUp();
        return Server.retryingDeadlocks(() -> requireNonNull(template.execute(status -> work.apply(sharded))));
    }
}
