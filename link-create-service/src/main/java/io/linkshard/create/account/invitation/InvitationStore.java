package io.linkshard.create.account.invitation;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.platform.web.Keyset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Invitations in MySQL, by the hashes of their tokens. Callers supply the transaction. */
@Component
final class InvitationStore {
    /** An invitation works only while its sender is an owner, or a leaver could let themselves back in. */
    private static final String OPEN = """
            SELECT i.id, i.workspace_id, w.name, i.member_role, i.email, u.username, i.expires_at, i.created_at
            FROM invitation i JOIN workspace w ON w.id = i.workspace_id JOIN app_user u ON u.id = i.invited_by
            JOIN workspace_member m ON m.workspace_id = i.workspace_id AND m.user_id = i.invited_by
            WHERE i.expires_at > ? AND m.member_role = 'OWNER' AND u.disabled = FALSE AND u.banned = FALSE\s""";

    private final JdbcClient jdbc;

    InvitationStore(DataSource dataSource) {
        jdbc = JdbcClient.create(dataSource);
    }

    /** Returns the new invitation's id. */
    long insert(String token, Caller inviter, Role role, @Nullable String email, Instant expiresAt, Instant now) {
        jdbc.sql("""
                INSERT INTO invitation (token_hash, workspace_id, member_role, email, invited_by, expires_at, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?)""")
                .params(SecretTokens.hash(token), inviter.workspaceId(), role.name())
                .param(email)
                .params(inviter.userId(), expiresAt.toEpochMilli(), now.toEpochMilli())
                .update();
        return jdbc.sql("SELECT id FROM invitation WHERE token_hash = ?")
                .param(SecretTokens.hash(token))
                .query(Long.class)
                .single();
    }

    Optional<Invitation> find(String token, Instant now) {
        return jdbc.sql(OPEN + "AND i.token_hash = ?")
                .params(now.toEpochMilli(), SecretTokens.hash(token))
                .query(InvitationStore::read)
                .optional();
    }

    List<Invitation> list(long workspaceId, Keyset from, Instant now) {
        return jdbc.sql(OPEN + "AND i.workspace_id = ? AND i.id > ? ORDER BY i.id LIMIT " + from.rows())
                .params(now.toEpochMilli(), workspaceId, from.afterId())
                .query(InvitationStore::read)
                .list();
    }

    /** False if the workspace has no such invitation. Of two who accept at once, that tells one that they lost. */
    boolean delete(long workspaceId, long id) {
        return jdbc.sql("DELETE FROM invitation WHERE id = ? AND workspace_id = ?")
                        .params(id, workspaceId)
                        .update()
                > 0;
    }

    void deleteExpired(Instant now) {
        jdbc.sql("DELETE FROM invitation WHERE expires_at <= ? LIMIT 100")
                .param(now.toEpochMilli())
                .update();
    }

    private static Invitation read(ResultSet row, int number) throws SQLException {
        return new Invitation(
                row.getLong("id"),
                row.getLong("workspace_id"),
                row.getString("name"),
                Role.valueOf(row.getString("member_role")),
                row.getString("email"),
                row.getString("username"),
                Instant.ofEpochMilli(row.getLong("expires_at")),
                Instant.ofEpochMilli(row.getLong("created_at")));
    }
}
