package io.linkshard.create.webhook.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.webhook.Attempt;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.WebhookSettings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code webhook_delivery} as a log: reads it, and keeps it within its bounds. */
@Component
public final class DeliveryLogStore {
    private static final String COLUMNS =
            "id, message_id, type, events, state, attempts, last_attempt, due_at, created_at";
    private static final int ROWS_PER_STEP = 1_000;

    /** Bounds the bytes that one statement writes to the binary log, where rows are batches. */
    private static final int EVENTS_PER_STEP = 20_000;

    private final Servers servers;
    private final WebhookSettings settings;
    private final Clock clock;

    DeliveryLogStore(Servers servers, WebhookSettings settings, Clock clock) {
        this.servers = servers;
        this.settings = settings;
        this.clock = clock;
    }

    /** Newest first, without their bodies. */
    public List<Delivery> before(long webhookId, List<Delivery.State> states, long id, int limit) {
        String newest = " ORDER BY id DESC LIMIT " + limit;
        String sql = states.stream()
                .map(state ->
                        "(SELECT " + COLUMNS + from("by_state", webhookId, state) + " AND id < " + id + newest + ")")
                .collect(Collectors.joining(" UNION ALL ", "SELECT * FROM (", ") deliveries" + newest));
        return jdbc().query(sql, (row, n) -> read(row, null));
    }

    public Optional<Delivery> find(long webhookId, long id) {
        return jdbc()
                .query(
                        "SELECT " + COLUMNS + ", body FROM webhook_delivery WHERE id = ? AND webhook_id = ?",
                        (row, n) -> read(row, new String(row.getBytes("body"), UTF_8)),
                        id,
                        webhookId)
                .stream()
                .findAny();
    }

    /** How many events the webhook's deliveries in this state hold. */
    public long events(long webhookId, Delivery.State state) {
        return requireNonNull(jdbc().queryForObject(
                        "SELECT COALESCE(SUM(events), 0)" + from("by_state", webhookId, state), Long.class));
    }

    /** Gives up the deliveries whose time has run out, and returns how many events they hold. */
    public long giveUpExpired(long webhookId) {
        String query = from("by_state", webhookId, Delivery.State.PENDING) + " AND give_up_at <= " + clock.millis()
                + " ORDER BY id";
        return inSteps(query, Long.MAX_VALUE, giveUp());
    }

    /** Gives up the oldest deliveries until no more than this many events wait, and returns how many events that took. */
    public long giveUpBeyond(long webhookId, long maxEvents) {
        return beyond(webhookId, Delivery.State.PENDING, maxEvents, giveUp());
    }

    /** Removes the oldest deliveries in this state until they hold no more than this many events. */
    public void removeBeyond(long webhookId, Delivery.State state, long maxEvents) {
        beyond(webhookId, state, maxEvents, remove(state));
    }

    public void removeEndedBefore(long webhookId, Delivery.State state, long time) {
        inSteps(
                from("by_due", webhookId, state) + " AND due_at < " + time + " ORDER BY due_at",
                Long.MAX_VALUE,
                remove(state));
    }

    /** Makes the deliveries that were given up by this time pending again, behind the backlog. */
    public void resendFailed(long webhookId, Instant until) {
        long now = clock.millis();
        inSteps(
                from("by_due", webhookId, Delivery.State.FAILED) + " AND due_at <= " + until.toEpochMilli()
                        + " ORDER BY due_at",
                Long.MAX_VALUE,
                DeliveryStore.UPDATE + "state = 'pending', due_at = " + now + ", give_up_at = "
                        + (now + settings.retryFor().toMillis()) + " WHERE state = 'failed' AND ");
    }

    private long beyond(long webhookId, Delivery.State state, long maxEvents, String statement) {
        return inSteps(
                from("by_state", webhookId, state) + " ORDER BY id", events(webhookId, state) - maxEvents, statement);
    }

    /**
     * Runs a statement on the rows of a query, a few at a time, until they have held this many events or the thread is
     * interrupted. Returns how many they held.
     *
     * @param statement takes its rows out of the query, and ends where a condition on ids can follow
     */
    private long inSteps(String query, long events, String statement) {
        long done = 0;
        while (done < events && !Thread.currentThread().isInterrupted()) {
            List<Long> ids = DeliveryStore.idsUpTo(
                    jdbc(),
                    "SELECT id, events" + query + " LIMIT " + ROWS_PER_STEP,
                    Math.min(events - done, EVENTS_PER_STEP));
            if (ids.isEmpty()) {
                break;
            }
            String among = DeliveryStore.among(ids);
            done += requireNonNull(jdbc().queryForObject(
                            "SELECT COALESCE(SUM(events), 0) FROM webhook_delivery WHERE " + among, Long.class));
            servers.main().transaction(jdbc -> jdbc.update(statement + among));
        }
        return done;
    }

    private String giveUp() {
        return DeliveryStore.UPDATE + "state = 'failed', due_at = " + clock.millis() + " WHERE state = 'pending' AND ";
    }

    private static String remove(Delivery.State state) {
        return "DELETE d FROM webhook_delivery d FORCE INDEX (PRIMARY) WHERE state = '" + state.label() + "' AND ";
    }

    private static String from(String index, long webhookId, Delivery.State state) {
        return " FROM webhook_delivery FORCE INDEX (" + index + ") WHERE webhook_id = " + webhookId + " AND state = '"
                + state.label() + "'";
    }

    private Delivery read(ResultSet row, @Nullable String body) throws SQLException {
        Delivery.State state = Delivery.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT));
        String attempt = row.getString("last_attempt");
        return new Delivery(
                row.getLong("id"),
                row.getString("message_id"),
                row.getString("type"),
                row.getInt("events"),
                state,
                row.getInt("attempts"),
                attempt == null ? null : Json.MAPPER.readValue(attempt, Attempt.class),
                state == Delivery.State.PENDING
                        ? Instant.ofEpochMilli(Math.max(clock.millis(), row.getLong("due_at")))
                        : null,
                Instant.ofEpochMilli(row.getLong("created_at")),
                body);
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
