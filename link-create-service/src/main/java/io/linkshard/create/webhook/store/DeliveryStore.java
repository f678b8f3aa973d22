package io.linkshard.create.webhook.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.webhook.Attempt;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.Payload;
import io.linkshard.create.webhook.WebhookSettings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code webhook_delivery} as a queue, on the main server. */
@Component
public final class DeliveryStore {
    /** Keys are named and the index forced, because a scan would wait for the rows of other webhooks. */
    static final String UPDATE = "UPDATE webhook_delivery FORCE INDEX (PRIMARY) SET ";

    private final Servers servers;
    private final WebhookSettings settings;
    private final Clock clock;

    /** A delivery with what it takes to send it. */
    public record Pending(long id, Payload payload, int attempts, long giveUpAt) {}

    /** @param dueAt when to try again, or when it ended */
    public record Result(long id, Delivery.State state, long dueAt, Attempt attempt) {}

    DeliveryStore(Servers servers, WebhookSettings settings, Clock clock) {
        this.servers = servers;
        this.settings = settings;
        this.clock = clock;
    }

    /** Joins this thread's transaction if that is on the main server. */
    public void add(Map<Long, List<Payload>> byWebhook) {
        long now = clock.millis();
        List<Object[]> rows = new ArrayList<>();
        byWebhook.forEach((webhookId, payloads) -> payloads.forEach(payload -> rows.add(new Object[] {
            webhookId,
            payload.id(),
            payload.type(),
            payload.events(),
            payload.body(),
            Delivery.State.PENDING.label(),
            now,
            now + settings.retryFor().toMillis(),
            now
        })));
        if (!rows.isEmpty()) {
            servers.main()
                    .jdbc()
                    .batchUpdate(
                            "INSERT INTO webhook_delivery (webhook_id, message_id, type, events, body, state, due_at, give_up_at, created_at) VALUES (?,?,?,?,?,?,?,?,?)",
                            rows);
        }
    }

    /** Adds a delivery that goes before the backlog, and returns its id. */
    public long addFirst(long webhookId, Payload payload) {
        return servers.main().transaction(jdbc -> {
            add(Map.of(webhookId, List.of(payload)));
            long id = requireNonNull(jdbc.queryForObject("SELECT LAST_INSERT_ID()", Long.class));
            sendFirst(id);
            return id;
        });
    }

    /** Whatever its state, the delivery goes before the backlog and gets the whole time for retries again. */
    public void sendFirst(long id) {
        servers.main()
                .jdbc()
                .update(
                        UPDATE + "state = 'pending', due_at = 0, give_up_at = ? WHERE id = ?",
                        clock.millis() + settings.retryFor().toMillis(),
                        id);
    }

    /** Takes the deliveries that have been due longest. Unless a result is recorded, they are due again after the lease. */
    public List<Pending> claim(long webhookId, int limit, Duration lease) {
        return servers.main().transaction(jdbc -> {
            long now = clock.millis();
            List<Pending> due = jdbc.query("""
                    SELECT * FROM webhook_delivery FORCE INDEX (by_due) WHERE webhook_id = ? AND state = 'pending' AND due_at <= ?
                    ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED""", (row, n) -> pending(row), webhookId, now, limit);
            if (!due.isEmpty()) {
                jdbc.update(
                        UPDATE + "due_at = ? WHERE "
                                + among(due.stream().map(Pending::id).toList()),
                        now + lease.toMillis());
            }
            return due;
        });
    }

    /** A failure does not undo a success that another attempt has had meanwhile. */
    public void record(List<Result> results) {
        servers.main()
                .transaction(jdbc -> jdbc.batchUpdate(
                        UPDATE
                                + "state = ?, due_at = ?, attempts = attempts + 1, last_attempt = ? WHERE id = ? AND state <> 'delivered'",
                        results.stream()
                                .sorted(Comparator.comparingLong(Result::id))
                                .map(result -> new Object[] {
                                    result.state().label(),
                                    result.dueAt(),
                                    Json.MAPPER.writeValueAsString(result.attempt()),
                                    result.id()
                                })
                                .toList()));
    }

    List<Pending> read(List<Long> ids) {
        return servers.main()
                .jdbc()
                .query("SELECT * FROM webhook_delivery WHERE " + among(ids), (row, n) -> pending(row));
    }

    /** Of a query's rows of id and events, the first ones that together hold this many events or more. */
    static List<Long> idsUpTo(JdbcTemplate jdbc, String query, long events) {
        List<Long> ids = new ArrayList<>();
        long sum = 0;
        for (long[] row : jdbc.query(query, (each, n) -> new long[] {each.getLong(1), each.getLong(2)})) {
            if (sum < events) {
                ids.add(row[0]);
                sum += row[1];
            }
        }
        return ids;
    }

    static String among(List<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(",", "id IN (", ")"));
    }

    private static Pending pending(ResultSet row) throws SQLException {
        return new Pending(
                row.getLong("id"),
                new Payload(
                        row.getString("message_id"), row.getString("type"), row.getInt("events"), row.getBytes("body")),
                row.getInt("attempts"),
                row.getLong("give_up_at"));
    }
}
