package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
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

    /** For one shard's tables. The work gets the same connection that mappers use, with its logical table names. */
    public <T> T onShard(int shard, Function<JdbcTemplate, T> work) {
        return on(servers.of(shard), work);
    }

    private <T> T on(Server server, Function<JdbcTemplate, T> work) {
        server.requireUp();
        return Server.retryingDeadlocks(() -> requireNonNull(template.execute(status -> work.apply(sharded))));
    }
}
