package io.linkshard.create.admin.abuse;

import io.linkshard.create.admin.abuse.HostLists.ListedHost;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.shortdomain.Domains;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** The host lists in MySQL. They are part of the directory that nodes hold, so a write goes through {@link Domains}. */
@Component
final class HostListStore {
    private final Domains domains;
    private final Servers servers;

    HostListStore(Domains domains, Servers servers) {
        this.domains = domains;
        this.servers = servers;
    }

    List<ListedHost> list(HostLists.Kind kind, Keyset from) {
        return servers.main()
                .jdbc()
                .query(
                        "SELECT * FROM " + table(kind) + " WHERE host > ? ORDER BY host LIMIT ?",
                        (row, n) -> new ListedHost(
                                row.getString("host"),
                                row.getString("reason"),
                                Instant.ofEpochMilli(row.getLong("created_at"))),
                        from.afterName(),
                        from.rows());
    }

    void put(HostLists.Kind kind, ListedHost listed) {
        domains.change(jdbc -> jdbc.update(
                "REPLACE INTO " + table(kind) + " (host, reason, created_at) VALUES (?, ?, ?)",
                listed.host(),
                listed.reason(),
                listed.createdAt().toEpochMilli()));
    }

    /** False if the host is not on the list. */
    boolean remove(HostLists.Kind kind, String host) {
        return domains.change(jdbc -> jdbc.update("DELETE FROM " + table(kind) + " WHERE host = ?", host)) > 0;
    }

    private static String table(HostLists.Kind kind) {
        return switch (kind) {
            case BLOCKED -> "blocked_host";
            case ALLOWED -> "allowed_host";
        };
    }
}
