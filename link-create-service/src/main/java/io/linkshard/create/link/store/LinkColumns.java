package io.linkshard.create.link.store;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Reads and writes a {@link LinkRow} over plain JDBC, for the bulk paths. Like MyBatis-Plus it takes the columns from
 * the row's fields, so the two routes cannot come to differ.
 */
final class LinkColumns {
    private static final List<Field> FIELDS = Stream.of(LinkRow.class.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();

    /** Keeps a statement well under MySQL's packet limit, even with the longest rules. */
    static final int ROWS_A_STATEMENT = 50;

    /** In the order that {@link #read} and {@link #addValues} use. */
    static final String NAMES = FIELDS.stream().map(LinkColumns::name).collect(Collectors.joining(", "));

    /** Turns an {@link #insert} into an update of the columns that an edit may write. */
    static final String OR_UPDATE = FIELDS.stream()
            .filter(LinkColumns::editable)
            .map(field -> name(field) + " = VALUES(" + name(field) + ")")
            .collect(Collectors.joining(", ", " ON DUPLICATE KEY UPDATE ", ""));

    private LinkColumns() {}

    static String insert(int shard, int rows) {
        return "INSERT INTO " + ShardTable.LINK.of(shard) + " (" + NAMES + ") VALUES "
                + Sql.rowPlaceholders(rows, FIELDS.size());
    }

    static void insert(BulkInsert bulk, int shard, List<LinkRow> rows) {
        bulk.insert(
                ShardTable.LINK.of(shard),
                NAMES,
                rows.stream().map(LinkColumns::values).toList());
    }

    /** Sends nothing before its flush, so that a duplicate key undoes all of its rows. */
    static MultiRowInsert oneInsert(JdbcTemplate jdbc, int shard) {
        return new MultiRowInsert(jdbc, "INSERT INTO " + ShardTable.LINK.of(shard) + " (" + NAMES + ")", "")
                .asOneStatement();
    }

    /** From a result whose first columns are {@link #NAMES}. */
    static LinkRow read(ResultSet result) throws SQLException {
        LinkRow row = new LinkRow();
        try {
            for (int i = 0; i < FIELDS.size(); i++) {
                Field field = FIELDS.get(i);
                field.set(row, JdbcUtils.getResultSetValue(result, i + 1, field.getType()));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        return row;
    }

    static @Nullable Object[] values(LinkRow row) {
        List<@Nullable Object> values = new ArrayList<>(FIELDS.size());
        addValues(row, values);
        return values.toArray();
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

    private static String name(Field field) {
        return JdbcUtils.convertPropertyNameToUnderscoreName(field.getName());
    }

    private static boolean editable(Field field) {
        TableField column = field.getAnnotation(TableField.class);
        return column == null || column.updateStrategy() != FieldStrategy.NEVER;
    }
}
