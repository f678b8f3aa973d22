package io.linkshard.create.tally;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ParameterizedPreparedStatementSetter;
import org.springframework.jdbc.core.PreparedStatementCallback;

/** Runs an INSERT for many items, which the driver joins into as few statements as the server takes. */
public final class Batches {
    private Batches() {}

    public static <T> void insert(
            JdbcTemplate jdbc, String sql, List<T> items, ParameterizedPreparedStatementSetter<T> setter) {
        jdbc.execute(sql, (PreparedStatementCallback<int[]>) statement -> {
            for (T item : items) {
                setter.setValues(statement, item);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }
}
