package io.linkshard.create.platform.mysql;

import io.linkshard.create.platform.runtime.PeriodicTask;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.stereotype.Component;

/**
 * Opens MySQL in the background, so that the service starts without it and turns ready when it comes. Every server
 * must answer once, for the migrations; after that an outage does not end readiness, since the other servers' shards
 * still work and taking every instance out of service would help nobody.
 */
@Component("storageHealthIndicator")
public final class MysqlStartup implements InitializingBean, DisposableBean, SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(MysqlStartup.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    private final Servers servers;
    private final Installation installation;
    private final ShardedDataSource sharded;
    private final ObjectProvider<StartupTask> startupTasks;
    private final Clock clock;
    private final boolean hasRoles;
    private final CountDownLatch beansCreated = new CountDownLatch(1);
    private final CountDownLatch ready = new CountDownLatch(1);
    private final List<ServerMonitor> monitors = new CopyOnWriteArrayList<>();
    private final PeriodicTask opener = new PeriodicTask("mysql-open", this::open);
    private volatile boolean running;

    MysqlStartup(
            Servers servers,
            Installation installation,
            ShardedDataSource sharded,
            ObjectProvider<StartupTask> startupTasks,
            Clock clock,
            Environment environment) {
        hasRoles = !"none".equals(environment.getProperty("link.roles"));
        this.servers = servers;
        this.installation = installation;
        this.sharded = sharded;
        this.startupTasks = startupTasks;
        this.clock = clock;
    }

    public boolean ready() {
        return ready.getCount() == 0;
    }

    /** For a command, whose instance does not open MySQL by itself. */
    public boolean openWithin(Duration timeout) {
        start();
        opener.start(RETRY);
        return awaitReady(timeout);
    }

    public boolean awaitReady(Duration timeout) {
        try {
            return ready.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public Health health() {
        return (ready() ? Health.up() : Health.outOfService()).build();
    }

    private void open() {
        if (ready()) {
            opener.close();
            return;
        }
        try {
            if (monitors.isEmpty()) {
                sharded.open(ShardingSphereSetup.over(servers, migrate()));
                beansCreated.await();
                for (Server server : servers.withHistory()) {
                    monitors.add(
                            new ServerMonitor(server, server.equals(servers.main()) ? installation::read : jdbc -> {}));
                }
                monitors.forEach(ServerMonitor::start);
            }
            for (int i = 0; i < 200 && !servers.all().stream().allMatch(Server::up); i++) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
            try (SchemaMigrator migrator = new SchemaMigrator(servers)) {
                migrator.lock();
                startupTasks.orderedStream().forEach(StartupTask::run);
            }
            ready.countDown();
            log.info("MySQL is ready: {}", servers.withHistory());
        } catch (SchemaMigrator.ShardMapMismatchException | FlywayValidateException e) {
            log.error("Refusing to start. {}", e.getMessage());
            new Thread(() -> System.exit(1), "refuse").start();
            opener.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException | IOException e) {
            throw new DataAccessResourceFailureException(
                    "Cannot open " + servers.withHistory() + " (see link.mysql): " + e.getMessage(), e);
        }
    }

    /** Returns the unsharded tables. The lock is released before ShardingSphere's slow start, which needs none. */
    private List<String> migrate() throws SQLException, IOException {
        try (SchemaMigrator schema = new SchemaMigrator(servers)) {
            schema.migrate(clock);
            return schema.unshardedTables();
        }
    }

    /** Migrating and building ShardingSphere take seconds and need no other bean, so they begin while the rest is made. */
    @Override
    public void afterPropertiesSet() {
        if (hasRoles) {
            opener.start(RETRY);
        }
    }

    @Override
    public void start() {
        running = true;
        beansCreated.countDown();
    }

    @Override
    public void destroy() {
        stop();
    }

    @Override
    public void stop() {
        running = false;
        opener.close();
        monitors.forEach(ServerMonitor::close);
    }

    @Override
    public boolean isAutoStartup() {
        return hasRoles;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** First to start and last to stop, so that draining requests still have their database. */
    @Override
    public int getPhase() {
        return 0;
    }
}
