package io.linkshard.create.admin.abuse;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.destination.Destination;
import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The blocked and the allowed destination hosts. An entry covers its subdomains, and a block wins. */
@Component
public final class HostLists {
    private final Domains domains;
    private final Servers servers;
    private final Clock clock;

    public enum Kind {
        /** Refused as destinations; links that lead there answer 410. */
        BLOCKED("blocked_host"),
        /** If there is any, new destinations must be among these. */
        ALLOWED("allowed_host");

        private final String table;

        Kind(String table) {
            this.table = table;
        }
    }

    public record ListedHost(String host, @Nullable String reason, Instant createdAt) {}

    HostLists(Domains domains, Servers servers, Clock clock) {
        this.domains = domains;
        this.servers = servers;
        this.clock = clock;
    }

    public Page<ListedHost> list(Caller caller, Kind kind, Keyset from) {
        caller.requireAdmin();
        return from.page(
                servers.main()
                        .jdbc()
                        .query(
                                "SELECT * FROM " + kind.table + " WHERE host > ? ORDER BY host LIMIT ?",
                                (row, n) -> new ListedHost(
                                        row.getString("host"),
                                        row.getString("reason"),
                                        Instant.ofEpochMilli(row.getLong("created_at"))),
                                from.afterName(),
                                from.rows()),
                ListedHost::host);
    }

    /** Fields: {@code host}, which may be a whole URL, and {@code reason}. */
    public ListedHost add(Caller caller, Kind kind, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body).require("host");
        String host = in.text("host", HostLists::host);
        String reason = in.text("reason", Bans.MAX_REASON);
        in.finish();
        ListedHost listed = new ListedHost(requireNonNull(host), reason, clock.instant());
        domains.change(jdbc -> jdbc.update(
                "REPLACE INTO " + kind.table + " (host, reason, created_at) VALUES (?, ?, ?)",
                host,
                reason,
                listed.createdAt().toEpochMilli()));
        return listed;
    }

    public void remove(Caller caller, Kind kind, String typed) {
        caller.requireAdmin();
        String host;
        try {
            host = host(typed);
        } catch (IllegalArgumentException e) {
            throw ApiException.notFound(Message.of("admin.no-such-host"));
        }
        if (domains.change(jdbc -> jdbc.update("DELETE FROM " + kind.table + " WHERE host = ?", host)) == 0) {
            throw ApiException.notFound(Message.of("admin.no-such-host"));
        }
    }

    private static String host(String typed) {
        String text = typed.strip().replaceFirst("^\\*?\\.", "");
        String host = Destination.parse(text.contains("://") ? text : "https://" + text, Set.of())
                .host();
        if (host.isEmpty()) {
            throw new InvalidValueException(Message.of("domain.no-host"));
        }
        return host;
    }
}
