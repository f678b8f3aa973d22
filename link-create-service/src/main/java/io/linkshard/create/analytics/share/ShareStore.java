package io.linkshard.create.analytics.share;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.web.Keyset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.stereotype.Component;

/** The table of shared reports, on the main server. Nothing is cached, so a revocation holds at once on every instance. */
@Component
final class ShareStore {
    private final Servers servers;

    ShareStore(Servers servers) {
        this.servers = servers;
    }

    /** Returns the share with the id that it was given. */
    ReportShare insert(ReportShare share) {
        ReportShare.Subject subject = share.subject();
        LinkKey link = subject.link();
        var ids = new GeneratedKeyHolder();
        sql("INSERT INTO report_share (workspace_id, token, name, domain_id, code, group_id, tag, import_id,"
                        + " password_hash, expires_at, created_by, created_at) VALUES (" + Sql.placeholders(12) + ")")
                .param(share.workspaceId())
                .param(share.token())
                .param(share.name())
                .param(link == null ? null : link.domainId())
                .param(link == null ? null : link.code().value().getBytes(UTF_8))
                .param(subject.groupId())
                .param(subject.tag())
                .param(subject.importId())
                .param(share.passwordHash())
                .param(Sql.millis(share.expiresAt()))
                .param(share.createdBy())
                .param(share.createdAt().toEpochMilli())
                .update(ids);
        return share.withId(requireNonNull(ids.getKey()).longValue());
    }

    Optional<ReportShare> byToken(String token) {
        return sql("SELECT * FROM report_share WHERE token = ?")
                .param(token)
                .query(ShareStore::read)
                .optional();
    }

    /** The newest first. */
    List<ReportShare> list(long workspaceId, Keyset from) {
        return sql("SELECT * FROM report_share WHERE workspace_id = ? AND id < ? ORDER BY id DESC LIMIT ?")
                .params(workspaceId, from.cursor() == null ? Long.MAX_VALUE : from.afterId(), from.rows())
                .query(ShareStore::read)
                .list();
    }

    boolean delete(long workspaceId, long id) {
        return sql("DELETE FROM report_share WHERE workspace_id = ? AND id = ?")
                        .params(workspaceId, id)
                        .update()
                > 0;
    }

    private JdbcClient.StatementSpec sql(String statement) {
        return JdbcClient.create(servers.main().jdbc()).sql(statement);
    }

    private static ReportShare read(ResultSet row, int number) throws SQLException {
        return new ReportShare(
                row.getLong("id"),
                row.getLong("workspace_id"),
                row.getString("token"),
                row.getString("name"),
                new ReportShare.Subject(
                        row.getBytes("code") == null ? null : Sql.key(row),
                        Sql.longOrNull(row, "group_id"),
                        row.getString("tag"),
                        Sql.longOrNull(row, "import_id")),
                row.getString("password_hash"),
                Sql.instant(Sql.longOrNull(row, "expires_at")),
                row.getLong("created_by"),
                Instant.ofEpochMilli(row.getLong("created_at")));
    }
}
