package io.linkshard.create.analytics.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * A workspace's shared reports. Even the list is for editors: a viewer who had an address would keep the report after
 * leaving.
 */
@Component
public final class Shares {
    /** All that bcrypt reads. */
    static final int MAX_PASSWORD_BYTES = 72;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final ShareStore store;
    private final ShareSubjects subjects;
    private final Domains domains;
    private final Users users;
    private final PasswordEncoder passwords;
    private final AuditLog audit;
    private final Clock clock;

    Shares(
            ShareStore store,
            ShareSubjects subjects,
            Domains domains,
            Users users,
            PasswordEncoder passwords,
            AuditLog audit,
            Clock clock) {
        this.store = store;
        this.subjects = subjects;
        this.domains = domains;
        this.users = users;
        this.passwords = passwords;
        this.audit = audit;
        this.clock = clock;
    }

    /** @param consoleUrl the scheme and host that the share's address begins with */
    public ShareView create(Caller caller, Input<NewShare> input, String consoleUrl) {
        caller.require(Role.EDITOR);
        Instant now = Instant.ofEpochMilli(clock.millis());
        NewShare given = input.unchecked();
        String name = input.parse("name", given.name(), typed -> Labels.of(typed, LinkOptions.MAX_TITLE));
        String password = input.parse("password", given.password(), Shares::password);
        if (given.expiresAt() != null && !given.expiresAt().isAfter(now)) {
            input.reject("expiresAt", Message.of("input.not-in-future"));
        }
        ReportShare.Subject subject = subjects.require(caller, input);

        ReportShare share = store.insert(new ReportShare(
                0,
                caller.workspaceId(),
                newToken(),
                name,
                subject,
                password == null ? null : passwords.encode(password),
                given.expiresAt(),
                caller.userId(),
                now));
        ShareView view = view(share, consoleUrl);
        audit.record(caller, "share.created", share.id(), subjectOf(view));
        return view;
    }

    public Page<ShareView> list(Caller caller, Keyset from, String consoleUrl) {
        caller.require(Role.EDITOR);
        return from.page(
                store.list(caller.workspaceId(), from).stream()
                        .map(share -> view(share, consoleUrl))
                        .toList(),
                ShareView::id);
    }

    public void revoke(Caller caller, long id) {
        caller.require(Role.EDITOR);
        if (!store.delete(caller.workspaceId(), id)) {
            throw ApiException.notFound(Message.of("share.no-such-share"));
        }
        audit.record(caller, "share.revoked", id);
    }

    private ShareView view(ReportShare share, String consoleUrl) {
        ReportShare.Subject subject = share.subject();
        LinkKey link = subject.link();
        return new ShareView(
                share.id(),
                consoleUrl + share.path(),
                share.name(),
                link == null ? null : link.code().value(),
                link == null ? null : domains.byId(link.domainId()).host(),
                subject.groupId() == null
                        ? null
                        : subjects.groupName(share.workspaceId(), subject.groupId())
                                .orElse(null),
                subject.tag(),
                subject.importId(),
                share.passwordHash() != null,
                share.expiresAt(),
                share.expired(clock.instant()),
                users.nameOf(share.createdBy()).orElse(null),
                share.createdAt());
    }

    /** For the audit log, which outlasts the share. */
    private static Map<String, Object> subjectOf(ShareView share) {
        Map<String, Object> fields = new HashMap<>();
        fields.put("code", share.code());
        fields.put("domain", share.domain());
        fields.put("group", share.group());
        fields.put("tag", share.tag());
        fields.put("import", share.importId());
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    private static String password(String typed) {
        if (typed.isEmpty() || typed.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
            throw new InvalidValueException(Message.of("link.password-length", MAX_PASSWORD_BYTES));
        }
        return typed;
    }

    private static String newToken() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
