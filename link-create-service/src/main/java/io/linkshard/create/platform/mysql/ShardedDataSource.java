package io.linkshard.create.platform.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.stereotype.Component;

/** The data source behind MyBatis-Plus. It stands in for ShardingSphere's, which cannot be built until MySQL is up. */
@Component
final class ShardedDataSource extends AbstractDataSource {
    private volatile @Nullable DataSource target;

    void open(DataSource sharded) {
        target = sharded;
    }

    @Override
    public Connection getConnection() throws SQLException {
        DataSource current = target;
        if (current == null) {
            throw new SQLTransientConnectionException("MySQL has not been reached yet");
        }
        return current.getConnection();
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        return getConnection();
    }
}
