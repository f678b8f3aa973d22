package io.linkshard.create.platform.mysql;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import io.linkshard.create.platform.runtime.PeriodicTask;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ThreadFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * A server's pool, and a few more connections that only redirect nodes' requests and the counting of clicks may use,
 * when the pool is taken. Without them, API requests that wait for a lock would make visitors wait too.
 */
public final class ReservedConnections extends DelegatingDataSource {
    static final int SIZE = 4;

    private static final ThreadLocal<Boolean> ALLOWED = ThreadLocal.withInitial(() -> false);

    private final HikariDataSource pool;
    private final HikariDataSource reserve;

    ReservedConnections(HikariDataSource pool, HikariDataSource reserve) {
        super(pool);
        this.pool = pool;
        this.reserve = reserve;
    }

    /** Says whether this thread may use the reserve from now on. */
    public static void allow(boolean allowed) {
        ALLOWED.set(allowed);
    }

    /** Makes threads that may use the reserve. */
    public static ThreadFactory threads(String name) {
        return work -> PeriodicTask.daemons(name).newThread(() -> {
            allow(true);
            work.run();
        });
    }

    @Override
    public Connection getConnection() throws SQLException {
        return (ALLOWED.get() && poolIsTaken() ? reserve : pool).getConnection();
    }

    private boolean poolIsTaken() {
        HikariPoolMXBean use = pool.getHikariPoolMXBean();
        return use != null
                && use.getActiveConnections() + use.getThreadsAwaitingConnection() >= pool.getMaximumPoolSize();
    }
}
