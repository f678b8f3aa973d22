package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Sql;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The table {@code click_feed}: which visits ClickHouse has yet to get. An entry is written by the transaction that stores or
 * changes them, and holds only their ids. Whoever copies them reads their rows as they then are.
 */
public final class ClickFeedStore {
    private static final int ID_BYTES = 16;
    private static final int VISITS_PER_ENTRY = 3000;
    private static final int ENTRIES_PER_QUERY = 20;

    public record Entry(long id, List<ClickRef> visits) {}

    private ClickFeedStore() {}

    /** Does nothing unless ClickHouse is on. That cannot change while the transaction holds its shards' locks. */
    static void append(JdbcTemplate jdbc, List<ParsedClick> clicks) {
        if (clicks.isEmpty()
                || jdbc.queryForList("SELECT 1 FROM click_copy LIMIT 1").isEmpty()) {
            return;
        }
        for (int from = 0; from < clicks.size(); from += VISITS_PER_ENTRY) {
            List<ParsedClick> some = clicks.subList(from, Math.min(clicks.size(), from + VISITS_PER_ENTRY));
            ByteBuffer visits = ByteBuffer.allocate(some.size() * (1 + ID_BYTES));
            some.forEach(click -> visits.put((byte) click.shard()).put(click.id()));
            jdbc.update(
                    "INSERT INTO click_feed (first_time, visits) VALUES (?,?)",
                    some.stream().mapToLong(ParsedClick::time).min().orElseThrow(),
                    visits.array());
        }
    }

    /** Or 0. */
    public static long lastId(Server server) {
        return requireNonNullElse(server.jdbc().queryForObject("SELECT MAX(id) FROM click_feed", Long.class), 0L);
    }

    /** Some of the oldest entries, with ids up to this one. */
    public static List<Entry> oldest(Server server, long lastId) {
        return server.jdbc()
                .query(
                        "SELECT id, visits FROM click_feed WHERE id <= ? ORDER BY id LIMIT " + ENTRIES_PER_QUERY,
                        (row, n) -> new Entry(row.getLong(1), unpack(ByteBuffer.wrap(row.getBytes(2)))),
                        lastId);
    }

    /** One by one, since an entry with a lower id may have been committed after these were read. */
    public static void delete(Server server, List<Entry> entries) {
        server.jdbc()
                .update(
                        "DELETE FROM click_feed WHERE id IN (" + Sql.placeholders(entries.size()) + ")",
                        entries.stream().map(Entry::id).toArray());
    }

    /** The time of the oldest visit that waits. */
    static long firstTime(JdbcTemplate jdbc) {
        return requireNonNullElse(
                jdbc.queryForObject("SELECT MIN(first_time) FROM click_feed", Long.class), Long.MAX_VALUE);
    }

    private static List<ClickRef> unpack(ByteBuffer packed) {
        List<ClickRef> visits = new ArrayList<>();
        while (packed.hasRemaining()) {
            ClickRef visit = new ClickRef(packed.get(), new byte[ID_BYTES]);
            packed.get(visit.id());
            visits.add(visit);
        }
        return visits;
    }
}
