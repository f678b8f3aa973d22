package io.linkshard.system;

import io.linkshard.local.server.MySqlAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plain JDBC on one database, with a new connection for each call so that it outlives a restart of the server. */
public record TestSql(MySqlAddress address) {
    public Connection connect() throws SQLException {
        return address.connect();
    }

    /** Each row as its values by column label. */
    public List<Map<String, Object>> rows(String sql, Object... parameters) {
        return run(sql, parameters, statement -> {
            List<Map<String, Object>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    Map<String, Object> row = new LinkedHashMap<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.put(result.getMetaData().getColumnLabel(column), result.getObject(column));
                    }
                    rows.add(row);
                }
            }
            return rows;
        });
    }

    /** The first value of the first row; 0 if there is none. */
    public long number(String sql, Object... parameters) {
        return run(sql, parameters, statement -> {
            try (ResultSet result = statement.executeQuery()) {
                return result.next() ? result.getLong(1) : 0L;
            }
        });
    }

    /** Runs any other statement and returns how many rows it changed. */
    public int update(String sql, Object... parameters) {
        return run(sql, parameters, PreparedStatement::executeUpdate);
    }

    /** Keeps the rows locked until the connection is closed. */
    public Connection lock(String select) throws SQLException {
        Connection connection = connect();
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        try (Statement statement = connection.createStatement()) {
            statement.execute(select + " FOR UPDATE");
        }
        return connection;
    }

    /** The ids of the database's connections that are in the middle of such a statement. */
    public List<Object> running(String statementStart) {
        String select = "SELECT id AS id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE ?";
        return rows(select, statementStart + "%").stream()
                .map(row -> row.get("id"))
                .toList();
    }

    private <T> T run(String sql, Object[] parameters, Work<T> work) {
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return work.on(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(sql + ": " + e.getMessage(), e);
        }
    }

    private interface Work<T> {
        T on(PreparedStatement statement) throws SQLException;
    }
}
