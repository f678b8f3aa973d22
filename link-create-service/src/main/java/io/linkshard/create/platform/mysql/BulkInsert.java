package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.JdbcStatement;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Inserts wide rows in a {@link Server}'s transaction. Parsing their values is a third of MySQL's time for an INSERT, so
 * many rows go by {@code LOAD DATA} from memory, if the server has {@code local_infile} on.
 */
public final class BulkInsert {
    /** Fewer are not worth the second round trip. */
    public static final int FEWEST_LOADED = 32;

    /** Spelt out, since the SQL mode changes the defaults. */
    private static final String FORMAT =
            " CHARACTER SET binary FIELDS TERMINATED BY x'09' ESCAPED BY x'5C' LINES TERMINATED BY x'0A' ";

    /** The driver allocates a buffer of one packet for each load. Its usual megabyte keeps the collector busy. */
    private static final int PACKET_BYTES = 32 << 10;

    private static final byte[] NULL = {'\\', 'N'};

    private final JdbcTemplate jdbc;
    private @Nullable Boolean mayLoad;
    private ByteBuffer text = ByteBuffer.allocate(0);

    public BulkInsert(JdbcTemplate transaction) {
        jdbc = transaction;
    }

    /**
     * Values are as for {@link MultiRowInsert#add}.
     *
     * @param columns separated by commas
     * @throws DataIntegrityViolationException if a key is taken or a value does not fit. Other rows may have been
     *     inserted, so the caller must roll back.
     */
    public void insert(String table, String columns, List<@Nullable Object[]> rows) {
        String names = "(" + columns + ")";
        if (rows.size() >= FEWEST_LOADED && mayLoad()) {
            text.clear();
            rows.forEach(this::append);
            jdbc.execute((Statement statement) ->
                    load(statement, "LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + table + FORMAT + names, rows.size()));
        } else {
            MultiRowInsert insert = new MultiRowInsert(jdbc, "INSERT INTO " + table + " " + names, "");
            rows.forEach(insert::add);
            insert.flush();
        }
    }

    private boolean mayLoad() {
        if (mayLoad == null) {
            mayLoad = Boolean.TRUE.equals(jdbc.queryForObject("SELECT @@local_infile", Boolean.class));
        }
        return mayLoad;
    }

    /** A server could ask for any file of ours. So loading is allowed only while the stream stands in for every file. */
    private long load(Statement statement, String sql, int rows) throws SQLException {
        JdbcStatement driver = statement.unwrap(JdbcStatement.class);
        PropertySet properties =
                statement.getConnection().unwrap(JdbcConnection.class).getPropertySet();
        RuntimeProperty<Boolean> allowed = properties.getBooleanProperty(PropertyKey.allowLoadLocalInfile);
        RuntimeProperty<Integer> packetBytes = properties.getIntegerProperty(PropertyKey.maxAllowedPacket);
        int usualPacketBytes = packetBytes.getValue();
        long loaded;
        try {
            driver.setLocalInfileInputStream(new ByteArrayInputStream(text.array(), 0, text.position()));
            allowed.setValue(true);
            packetBytes.setValue(PACKET_BYTES);
            loaded = statement.executeLargeUpdate(sql);
        } finally {
            packetBytes.setValue(usualPacketBytes);
            allowed.setValue(false);
            driver.setLocalInfileInputStream(null);
        }
        // What is an error in an INSERT is only a warning here. Its text may quote a value, so it is left out.
        SQLWarning warning = statement.getWarnings();
        if (warning != null || loaded != rows) {
            throw new DataIntegrityViolationException("MySQL took " + loaded + " of " + rows + " rows"
                    + (warning == null ? "" : ", with warning " + warning.getErrorCode()) + ": " + sql);
        }
        return loaded;
    }

    private void append(@Nullable Object[] row) {
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            byte[] bytes = value == null ? NULL : bytesOf(value);
            if (text.remaining() <= 2 * bytes.length) {
                text = ByteBuffer.allocate(2 * (text.capacity() + bytes.length) + 1)
                        .put(text.flip());
            }
            for (byte next : bytes) {
                if (value != null && (next == '\\' || next == '\t' || next == '\n')) {
                    text.put((byte) '\\');
                }
                text.put(next);
            }
            text.put((byte) (i < row.length - 1 ? '\t' : '\n'));
        }
    }

    private static byte[] bytesOf(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        if (value instanceof Boolean flag) {
            return new byte[] {(byte) (flag ? '1' : '0')};
        }
        if (value instanceof String || value instanceof Long || value instanceof Integer) {
            return value.toString().getBytes(UTF_8);
        }
        throw new IllegalArgumentException("No SQL for a " + value.getClass());
    }
}
