package io.linkshard.create.platform.mysql;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lets mappers take and return instants, which every table keeps as milliseconds. */
@Component
final class MillisTypeHandler extends BaseTypeHandler<Instant> {
    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, Instant value, JdbcType type)
            throws SQLException {
        statement.setLong(index, value.toEpochMilli());
    }

    @Override
    public @Nullable Instant getNullableResult(ResultSet row, String column) throws SQLException {
        return Sql.instant(Sql.longOrNull(row, column));
    }

    @Override
    public @Nullable Instant getNullableResult(ResultSet row, int index) throws SQLException {
        long millis = row.getLong(index);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    @Override
    public @Nullable Instant getNullableResult(CallableStatement call, int index) throws SQLException {
        long millis = call.getLong(index);
        return call.wasNull() ? null : Instant.ofEpochMilli(millis);
    }
}
