package io.linkshard.create.admin.abuse;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.destination.Destination;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The blocked and the allowed destination hosts. An entry covers its subdomains, and a block wins. */
@Component
public final class HostLists {
    private final HostListStore store;
    private final Clock clock;
    private final AuditLog audit;

    public record ListedHost(String host, @Nullable String reason, Instant createdAt) {}

    HostLists(HostListStore store, Clock clock, AuditLog audit) {
        this.audit = audit;
        this.store = store;
        this.clock = clock;
    }

    public Page<ListedHost> list(Caller caller, HostListKind kind, Keyset from) {
        caller.requireAdmin();
        return from.page(store.list(kind, from), ListedHost::host);
    }

    public ListedHost add(Caller caller, HostListKind kind, Input<NewHost> input) {
        caller.requireAdmin();
        String host = input.parse("host", input.unchecked().host(), HostLists::parseHost);
        String reason = input.valid().reason();
        ListedHost listed = new ListedHost(requireNonNull(host), reason, clock.instant());
        store.put(kind, listed);
        audit.recordAdmin(caller, kind == HostListKind.BLOCKED ? "host.blocked" : "host.allowed", host, Map.of());
        return listed;
    }

    public void remove(Caller caller, HostListKind kind, String typed) {
        caller.requireAdmin();
        String host;
        try {
            host = parseHost(typed);
        } catch (IllegalArgumentException e) {
            throw ApiException.notFound(Message.of("admin.no-such-host"));
        }
        if (!store.remove(kind, host)) {
            throw ApiException.notFound(Message.of("admin.no-such-host"));
        }
        audit.recordAdmin(caller, kind == HostListKind.BLOCKED ? "host.unblocked" : "host.disallowed", host, Map.of());
    }

    private static String parseHost(String typed) {
        String text = typed.strip().replaceFirst("^\\*?\\.", "");
        String host = Destination.parse(text.contains("://") ? text : "https://" + text, Set.of())
                .host();
        if (host.isEmpty()) {
            throw new InvalidValueException(Message.of("domain.no-host"));
        }
        return host;
    }
}
