package io.linkshard.create.analytics.store;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCallback;

/** Runs an INSERT for many items, which the driver joins into as few statements as the server takes. */
public final class Batches {
    private Batches() {}

    /** Fills in one item's parameters. */
    public interface Setter<T> {
        void setValues(PreparedStatement statement, T item) throws SQLException;
    }

    public static <T> void insert(JdbcTemplate jdbc, String sql, List<T> items, Setter<T> setter) {
        jdbc.execute(sql, (PreparedStatementCallback<int[]>) statement -> {
            for (T item : items) {
                setter.setValues(statement, item);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }
}
