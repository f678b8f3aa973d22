package io.linkshard.create.admin.abuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.user.User;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Bans of links and users. A ban destroys nothing, and lifting it brings everything back. */
@Component
public final class Bans {
    static final int MAX_REASON = 500;

    private static final Pattern SHORT_URL = Pattern.compile("(?i)(?:https?://)?([^/?#]+)/([^/?#]+)/?(?:[?#].*)?");

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final Users users;
    private final Domains domains;
    private final Servers servers;
    private final Clock clock;

    public record BannedLink(
            long id,
            String code,
            String domain,
            String shortUrl,
            @Nullable String reason,
            Instant createdAt) {}

    Bans(
            LinkRequests requests,
            LinkReader reader,
            LinkEditor editor,
            Users users,
            Domains domains,
            Servers servers,
            Clock clock) {
        this.requests = requests;
        this.reader = reader;
        this.editor = editor;
        this.users = users;
        this.domains = domains;
        this.servers = servers;
        this.clock = clock;
    }

    public Page<BannedLink> links(Caller caller, Keyset from) {
        caller.requireAdmin();
        return from.page(select("id > ? ORDER BY id LIMIT ?", from.afterId(), from.rows()), BannedLink::id);
    }

    /**
     * Fields: {@code link}, a short URL or a code on the default domain, and {@code reason}. The link and the list may be
     * on two servers, so it is listed first and unlisted last: a failure in between never leaves a ban that nobody sees.
     */
    public BannedLink banLink(Caller caller, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body).require("link");
        Link named = in.text("link", this::link);
        String reason = in.text("reason", MAX_REASON);
        in.finish();
        Link link = requireNonNull(named);
        LinkKey key = link.key();
        BannedLink listed = servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO banned_link (domain_id, code, reason, created_at) VALUES (?, ?, ?, ?) ON DUPLICATE KEY UPDATE reason = VALUES(reason)",
                    key.domainId(),
                    key.code().value(),
                    reason,
                    clock.millis());
            return select(
                            "domain_id = ? AND code = ?",
                            key.domainId(),
                            key.code().value())
                    .get(0);
        });
        setBan(caller, link, true);
        return listed;
    }

    public void unbanLink(Caller caller, String code, @Nullable String domain) {
        caller.requireAdmin();
        LinkKey key = requests.key(code, domain);
        Optional<Link> banned = reader.find(key).filter(link -> link.banned() && reader.retained(link));
        banned.ifPresent(link -> setBan(caller, link, false));
        int unlisted = servers.main()
                .jdbc()
                .update(
                        "DELETE FROM banned_link WHERE domain_id = ? AND code = ?",
                        key.domainId(),
                        key.code().value());
        if (unlisted == 0 && banned.isEmpty()) {
            throw ApiException.notFound(Message.of("admin.no-such-ban"));
        }
    }

    public Page<User> users(Caller caller, Keyset from) {
        return users.list(caller, null, true, from);
    }

    /** Fields: {@code username}, {@code reason}. The user's keys and sign-ins stop, and the links they made answer 410. */
    public User banUser(Caller caller, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body).require("username");
        String username = in.text("username", 64);
        String reason = in.text("reason", MAX_REASON);
        in.finish();
        return setBan(caller, requireNonNull(username), true, reason);
    }

    public void unbanUser(Caller caller, String username) {
        if (!users.get(caller, username).banned()) {
            throw ApiException.notFound(Message.of("admin.no-such-ban"));
        }
        setBan(caller, username, false, null);
    }

    private User setBan(Caller caller, String username, boolean ban, @Nullable String reason) {
        long id = users.get(caller, username).id();
        if (domains.change(jdbc -> jdbc.update(
                        "UPDATE app_user SET banned = ?, ban_reason = ? WHERE id = ? AND NOT is_admin",
                        ban,
                        reason,
                        id))
                == 0) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("admin.cannot-ban-admin"));
        }
        users.banChanged();
        return users.get(caller, username);
    }

    private void setBan(Caller caller, Link link, boolean ban) {
        // The link's owner reads its changes, and is not told where an administrator works from.
        editor.editEvenIfDeleted(
                link,
                new Origin(caller.userId(), null, caller.keyId() == null ? "console" : "api", null, null, null),
                current -> current.withBan(ban));
    }

    private Link link(String typed) {
        Matcher url = SHORT_URL.matcher(typed.strip());
        boolean whole = url.matches();
        ShortCode code = ShortCode.parseOrNull(whole ? decoded(url.group(2)) : typed.strip());
        return domains.byHost(whole ? url.group(1) : null)
                .flatMap(domain -> code == null ? Optional.empty() : reader.find(new LinkKey(domain.id(), code)))
                .filter(reader::retained)
                .orElseThrow(() -> new InvalidValueException(Message.of("admin.not-a-link")));
    }

    private static String decoded(String path) {
        try {
            return URLDecoder.decode(path, UTF_8).strip();
        } catch (IllegalArgumentException e) {
            return path;
        }
    }

    private List<BannedLink> select(String where, Object... args) {
        return servers.main()
                .jdbc()
                .query(
                        "SELECT * FROM banned_link WHERE " + where,
                        (row, n) -> {
                            LinkKey key = Sql.key(row);
                            return new BannedLink(
                                    row.getLong("id"),
                                    key.code().value(),
                                    domains.byId(key.domainId()).host(),
                                    domains.shortUrl(key),
                                    row.getString("reason"),
                                    Instant.ofEpochMilli(row.getLong("created_at")));
                        },
                        args);
    }
}
