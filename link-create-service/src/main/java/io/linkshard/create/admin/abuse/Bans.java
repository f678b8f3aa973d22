package io.linkshard.create.admin.abuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.user.User;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Bans of links and users. A ban destroys nothing, and lifting it brings everything back. */
@Component
public final class Bans {
    static final int MAX_REASON = 500;

    private static final Pattern SHORT_URL = Pattern.compile("(?i)(?:https?://)?([^/?#]+)/([^?#]*[^/?#])/?(?:[?#].*)?");

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final Users users;
    private final Domains domains;
    private final LinkBanStore store;
    private final Clock clock;
    private final AuditLog audit;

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
            LinkBanStore store,
            Clock clock,
            AuditLog audit) {
        this.audit = audit;
        this.requests = requests;
        this.reader = reader;
        this.editor = editor;
        this.users = users;
        this.domains = domains;
        this.store = store;
        this.clock = clock;
    }

    public Page<BannedLink> links(Caller caller, Keyset from) {
        caller.requireAdmin();
        return from.page(store.list(from).stream().map(this::view).toList(), BannedLink::id);
    }

    /**
     * The link and the list may be on two servers, so it is listed first and unlisted last: a failure in between never
     * leaves a ban that nobody sees.
     */
    public BannedLink banLink(Caller caller, Input<NewLinkBan> input) {
        caller.requireAdmin();
        Link named = input.parse("link", input.unchecked().link(), this::link);
        String reason = input.valid().reason();
        Link link = requireNonNull(named);
        BannedLink listed = view(store.put(link.key(), reason, clock.instant()));
        setBan(caller, link, true);
        audit.recordAdmin(caller, "link.banned", listed.code(), Map.of("domain", listed.domain()));
        return listed;
    }

    public void unbanLink(Caller caller, String code, @Nullable String domain) {
        caller.requireAdmin();
        LinkKey key = requests.key(code, domain);
        Optional<Link> banned = reader.find(key).filter(link -> link.banned() && reader.retained(link));
        banned.ifPresent(link -> setBan(caller, link, false));
        if (!store.remove(key) && banned.isEmpty()) {
            throw ApiException.notFound(Message.of("admin.no-such-ban"));
        }
        audit.recordAdmin(
                caller,
                "link.unbanned",
                key.code(),
                Map.of("domain", domains.byId(key.domainId()).host()));
    }

    public Page<User> users(Caller caller, Keyset from) {
        return users.list(caller, null, true, from);
    }

    /** The user's keys and sign-ins stop, and the links they made answer 410. */
    public User banUser(Caller caller, Input<NewUserBan> input) {
        caller.requireAdmin();
        NewUserBan request = input.valid();
        return setBan(caller, request.username(), true, request.reason());
    }

    public void unbanUser(Caller caller, String username) {
        if (!users.get(caller, username).banned()) {
            throw ApiException.notFound(Message.of("admin.no-such-ban"));
        }
        setBan(caller, username, false, null);
    }

    private User setBan(Caller caller, String username, boolean ban, @Nullable String reason) {
        long id = users.get(caller, username).id();
        if (!domains.change(() -> users.setBan(id, ban, reason))) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("admin.cannot-ban-admin"));
        }
        users.banChanged();
        User user = users.get(caller, username);
        audit.recordAdmin(caller, ban ? "user.banned" : "user.unbanned", user.username(), Map.of());
        return user;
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
        // A code may have slashes too.
        boolean whole = url.matches() && domains.byHost(url.group(1)).isPresent();
        ShortCode code = ShortCode.parseOrNull(whole ? decoded(url.group(2)) : typed.strip());
        return domains.byHost(whole ? url.group(1) : null)
                .flatMap(domain -> code == null ? Optional.empty() : reader.find(new LinkKey(domain.id(), code)))
                .filter(reader::retained)
                .orElseThrow(() -> new InvalidValueException(Message.of("admin.not-a-link")));
    }

    private static String decoded(String path) {
        try {
            return URLDecoder.decode(path.replaceAll("\\+(?!$)", "%2B"), UTF_8).strip();
        } catch (IllegalArgumentException e) {
            return path;
        }
    }

    private BannedLink view(LinkBanRow row) {
        return new BannedLink(
                requireNonNull(row.id),
                row.code,
                domains.byId(row.domainId).host(),
                domains.shortUrl(row.key()),
                row.reason,
                row.createdAt);
    }
}
