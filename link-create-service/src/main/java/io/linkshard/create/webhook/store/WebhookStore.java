package io.linkshard.create.webhook.store;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.webhook.Webhook;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;

/** The table {@code webhook}, on the main server. */
@Component
public final class WebhookStore {
    private static final TypeReference<Map<String, Long>> EVENTS = new TypeReference<>() {};

    private final Servers servers;
    private final Clock clock;

    WebhookStore(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    /**
     * Runs writes that change which events are wanted, in one transaction and one at a time in the installation. The
     * version follows the clock, so that none comes twice after a restore.
     */
    public <T> T change(Supplier<T> writes) {
        return servers.main().transaction(jdbc -> {
            jdbc.update("UPDATE installation SET webhook_version = GREATEST(webhook_version + 1, ?)", clock.millis());
            return writes.get();
        });
    }

    /** Within {@link #change}. */
    public long insert(long workspaceId, Webhook.Options options, String secret) {
        jdbc().update(
                        "INSERT INTO webhook (workspace_id, url, events, batch_size, status, secret, created_at) VALUES (?,'','{}',1,'',?,?)",
                        workspaceId,
                        secret,
                        clock.millis());
        long id = requireNonNull(jdbc().queryForObject("SELECT LAST_INSERT_ID()", Long.class));
        update(id, options);
        return id;
    }

    /** Within {@link #change}. An edit may be the repair, so the receiver is tried again at once. */
    public void update(long id, Webhook.Options options) {
        jdbc().update(
                        """
                UPDATE webhook SET url = ?, events = ?, group_id = ?, group_name = ?, tag = ?, batch_size = ?, status = ?,
                  failures = 0, paused_until = 0 WHERE id = ?""",
                        options.url(),
                        Json.MAPPER.writeValueAsString(options.events()),
                        options.groupId(),
                        options.groupName(),
                        options.tag(),
                        options.batchSize(),
                        options.status().label(),
                        id);
    }

    public void rotateSecret(long id, String secret, Instant oldUntil) {
        jdbc().update(
                        "UPDATE webhook SET old_secret = secret, old_secret_until = ?, secret = ? WHERE id = ?",
                        oldUntil.toEpochMilli(),
                        secret,
                        id);
    }

    public void markDeleted(long id) {
        change(() -> jdbc().update("UPDATE webhook SET deleted_at = ? WHERE id = ?", clock.millis(), id));
    }

    /** Unless it has been given another address since the one that answered. */
    public void markGone(Webhook webhook) {
        change(() -> jdbc().update(
                        "UPDATE webhook SET status = 'gone' WHERE id = ? AND url = ?",
                        webhook.id(),
                        webhook.options().url()));
    }

    public void remove(long id) {
        jdbc().update("DELETE FROM webhook WHERE id = ?", id);
    }

    /** Never shortens a pause, since another instance may just have been told to wait. */
    public void recordRound(long id, int failures, long pausedUntil) {
        jdbc().update(
                        "UPDATE webhook SET failures = ?, paused_until = GREATEST(paused_until, ?) WHERE id = ?",
                        failures,
                        pausedUntil,
                        id);
    }

    public void resume(long id) {
        jdbc().update("UPDATE webhook SET paused_until = 0 WHERE id = ?", id);
    }

    public void askToResend(long id) {
        jdbc().update("UPDATE webhook SET resend_until = ?, paused_until = 0 WHERE id = ?", clock.millis(), id);
    }

    /** A later request stays for the next run. */
    public void resent(long id, Instant until) {
        jdbc().update(
                        "UPDATE webhook SET resend_until = NULLIF(resend_until, ?) WHERE id = ?",
                        until.toEpochMilli(),
                        id);
    }

    public Optional<Webhook> find(long id) {
        return select("id = ? AND deleted_at IS NULL", id).stream().findAny();
    }

    /** Deleted ones too, which may still have deliveries. */
    public List<Webhook> ofWorkspace(long workspaceId) {
        return select("workspace_id = ?", workspaceId);
    }

    /** Deleted ones too. */
    public List<Webhook> all() {
        return select("TRUE");
    }

    List<Webhook> active() {
        return select("status = 'active' AND deleted_at IS NULL");
    }

    /** The ids of those that may be called now and have something to send. */
    public List<Long> due() {
        long now = clock.millis();
        // A scalar subquery stops at the first row, where MySQL might turn EXISTS into a join over a whole backlog.
        return jdbc().query("""
                SELECT id FROM webhook w WHERE status = 'active' AND deleted_at IS NULL AND paused_until <= ? AND
                  (SELECT due_at FROM webhook_delivery FORCE INDEX (by_due)
                   WHERE webhook_id = w.id AND state = 'pending' ORDER BY webhook_id, state, due_at LIMIT 1) <= ?""", (row, n) -> row.getLong(1), now, now);
    }

    private List<Webhook> select(String where, Object... arguments) {
        return jdbc().query("SELECT * FROM webhook WHERE " + where + " ORDER BY id", (row, n) -> read(row), arguments);
    }

    private static Webhook read(ResultSet row) throws SQLException {
        return new Webhook(
                row.getLong("id"),
                row.getLong("workspace_id"),
                new Webhook.Options(
                        row.getString("url"),
                        Json.MAPPER.readValue(row.getString("events"), EVENTS),
                        Sql.longOrNull(row, "group_id"),
                        row.getString("group_name"),
                        row.getString("tag"),
                        row.getInt("batch_size"),
                        Webhook.Status.valueOf(row.getString("status").toUpperCase(Locale.ROOT))),
                row.getString("secret"),
                row.getString("old_secret"),
                Sql.instant(Sql.longOrNull(row, "old_secret_until")),
                row.getInt("failures"),
                Instant.ofEpochMilli(row.getLong("paused_until")),
                Sql.instant(Sql.longOrNull(row, "resend_until")),
                Instant.ofEpochMilli(row.getLong("created_at")),
                Sql.instant(Sql.longOrNull(row, "deleted_at")));
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
