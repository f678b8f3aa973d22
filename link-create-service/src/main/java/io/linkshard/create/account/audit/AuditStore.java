package io.linkshard.create.account.audit;

import io.linkshard.common.Json;
import io.linkshard.create.account.AccountNames;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.mysql.Where;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The table {@code audit_entry}. */
@Component
final class AuditStore {
    private static final String SELECT =
            "SELECT a.*, u.username FROM audit_entry a LEFT JOIN app_user u ON u.id = a.user_id WHERE ";

    private final Servers servers;
    private final AuditMapper mapper;
    private final Transactions transactions;

    AuditStore(Servers servers, AuditMapper mapper, Transactions transactions) {
        this.transactions = transactions;
        this.mapper = mapper;
        this.servers = servers;
    }

    void insert(long time, long workspaceId, AuditActor actor, String action, String target, String details) {
        transactions.onMain(() -> mapper.insert(time, workspaceId, actor, action, target, details));
    }

    /**
     * Newest first.
     *
     * @param workspaceId null for the entries of all workspaces and of none
     * @param after the entry that the last page ended with
     */
    List<AuditEntry> find(@Nullable Long workspaceId, AuditFilter filter, @Nullable Long after, int limit) {
        Where where = new Where()
                .ifGiven("a.workspace_id = ?", workspaceId)
                .ifGiven("a.target = ?", filter.target())
                .ifGiven("a.logged_at >= ?", Sql.millis(filter.from()))
                .ifGiven("a.logged_at < ?", Sql.millis(filter.to()));
        String action = filter.action();
        if (action != null && action.contains(".")) {
            where.add("a.action_name = ?", action);
        } else if (action != null) {
            // The slash is the character after the dot.
            where.add("a.action_name > ? AND a.action_name < ?", action + ".", action + "/");
        }
        if (filter.actor() != null) {
            where.add(
                    "a.user_id = (SELECT id FROM app_user WHERE folded_name = ?)",
                    AccountNames.foldCase(filter.actor()));
        }
        JdbcTemplate jdbc = servers.main().jdbc();
        if (after != null) {
            long time =
                    jdbc
                            .query("SELECT logged_at FROM audit_entry WHERE id = ?", (row, n) -> row.getLong(1), after)
                            .stream()
                            .findAny()
                            .orElse(0L);
            where.add("a.logged_at <= ? AND (a.logged_at < ? OR a.id < ?)", time, time, after);
        }
        return jdbc.query(
                SELECT + where.sql() + " ORDER BY a.logged_at DESC, a.id DESC LIMIT " + limit,
                (row, n) -> read(row),
                where.arguments());
    }

    private static AuditEntry read(ResultSet row) throws SQLException {
        long workspaceId = row.getLong("workspace_id");
        return new AuditEntry(
                row.getLong("id"),
                Instant.ofEpochMilli(row.getLong("logged_at")),
                row.getString("username"),
                row.getString("action_name"),
                row.getString("target"),
                Json.MAPPER.readValue(row.getString("details"), ObjectNode.class),
                workspaceId == AuditLog.INSTALLATION ? null : workspaceId,
                Sql.longOrNull(row, "key_id"),
                row.getString("network"));
    }
}
