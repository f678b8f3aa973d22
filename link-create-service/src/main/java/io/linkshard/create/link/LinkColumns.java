package io.linkshard.create.link;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Reads and writes a {@link LinkRow} over plain JDBC, for the bulk paths. Like MyBatis-Plus it takes the columns from
 * the row's fields, so the two routes cannot come to differ.
 */
final class LinkColumns {
    private static final List<Field> FIELDS = Stream.of(LinkRow.class.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();

    static final int COUNT = FIELDS.size();

    /** In the order that {@link #read} and {@link #addValues} use. */
    static final String NAMES = FIELDS.stream()
            .map(field -> JdbcUtils.convertPropertyNameToUnderscoreName(field.getName()))
            .collect(Collectors.joining(", "));

    private LinkColumns() {}

    /** From a result whose first columns are {@link #NAMES}. */
    static LinkRow read(ResultSet result) throws SQLException {
        LinkRow row = new LinkRow();
        try {
            for (int i = 0; i < COUNT; i++) {
                Field field = FIELDS.get(i);
                field.set(row, JdbcUtils.getResultSetValue(result, i + 1, field.getType()));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        return row;
    }

    static void addValues(LinkRow row, List<@Nullable Object> values) {
        try {
            for (Field field : FIELDS) {
                values.add(field.get(row));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
