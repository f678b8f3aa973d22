package io.linkshard.system.erasure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.api.sync.RedisCommands;
import io.linkshard.system.TestStack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Searches all that a stack keeps in MySQL and Redis, also inside compressed values. */
record StoredData(TestStack stack) {

    /** The tables, without their shard numbers, and {@code redis}, that hold any of these ASCII texts. */
    Set<String> placesOf(String... texts) throws SQLException {
        Set<String> places = new TreeSet<>();
        Predicate<String> holds = content -> Stream.of(texts).anyMatch(content::contains);
        try (Connection connection = stack.sql().connect();
                Statement statement = connection.createStatement()) {
            for (Map<String, Object> row : stack.sql().rows("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'")) {
                String table = row.values().iterator().next().toString();
                if (cellsOf(statement, table).stream().anyMatch(holds)) {
                    places.add(table.replaceFirst("_\\d+$", ""));
                }
            }
        }
        RedisCommands<String, String> redis = stack.redis();
        ScanIterator.scan(
                        redis,
                        ScanArgs.Builder.matches("*" + stack.keyPrefix() + "*").limit(10_000))
                .forEachRemaining(key -> {
                    Object value = switch (redis.type(key)) {
                        case "string" -> redis.get(key);
                        case "hash" -> redis.hgetall(key);
                        case "none" -> "";
                        default -> throw new AssertionError("The search cannot read the type of " + key);
                    };
                    if (holds.test(key + value)) {
                        places.add("redis");
                    }
                });
        return places;
    }

    /** Invisible columns too, which a star leaves out. */
    private static List<String> cellsOf(Statement statement, String table) throws SQLException {
        List<String> columns = new ArrayList<>();
        try (ResultSet described = statement.executeQuery("SHOW COLUMNS FROM " + table)) {
            while (described.next()) {
                columns.add("CAST(`" + described.getString(1) + "` AS BINARY)");
            }
        }
        List<String> cells = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery("SELECT " + String.join(", ", columns) + " FROM " + table)) {
            while (rows.next()) {
                for (int column = 1; column <= columns.size(); column++) {
                    byte[] bytes = rows.getBytes(column);
                    if (bytes != null) {
                        cells.add(new String(bytes, ISO_8859_1) + unpacked(bytes));
                    }
                }
            }
        }
        return cells;
    }

    private static String unpacked(byte[] bytes) {
        InputStream packed = new ByteArrayInputStream(bytes);
        try (InputStream in =
                bytes.length > 0 && bytes[0] == 0x1f ? new GZIPInputStream(packed) : new InflaterInputStream(packed)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
