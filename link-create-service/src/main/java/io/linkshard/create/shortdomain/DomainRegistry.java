package io.linkshard.create.shortdomain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Workspace;
import io.linkshard.create.account.Workspaces;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.destination.Destination;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Registers, grants and retires short domains. None is ever deleted, since its links must go on working. */
@Component
public final class DomainRegistry {
    /** A node takes a host that it has not heard of for the default domain, so no link may be on it before all have. */
    private static final Duration UNTIL_NODES_KNOW = Duration.ofSeconds(1);

    /** The request after a grant is usually a create, and may go to another instance. */
    private static final Duration UNTIL_INSTANCES_KNOW = Duration.ofMillis(250);

    private final Domains domains;
    private final Destinations destinations;
    private final Workspaces workspaces;
    private final Clock clock;

    enum Scheme {
        HTTPS,
        HTTP
    }

    DomainRegistry(Domains domains, Destinations destinations, Workspaces workspaces, Clock clock) {
        this.domains = domains;
        this.destinations = destinations;
        this.workspaces = workspaces;
        this.clock = clock;
    }

    /** The default domain, then those granted to the caller's workspace, retired ones too. */
    public Page<DomainView> list(Caller caller, Keyset from) {
        return page(
                domain -> domain.id() == LinkKey.DEFAULT_DOMAIN
                        || domain.workspaces().contains(caller.workspaceId()),
                false,
                from);
    }

    public Page<DomainView> listAll(Caller caller, Keyset from) {
        caller.requireAdmin();
        return page(domain -> true, true, from);
    }

    /** Fields: {@code host}, {@code scheme}, {@code rootUrl}, {@code notFoundUrl}. Takes a second. */
    public DomainView register(Caller caller, ObjectNode body) {
        caller.requireAdmin();
        Fields in = new Fields(body).require("host");
        String parsed = in.text("host", DomainRegistry::authority);
        Scheme scheme = requireNonNullElse(in.choice("scheme", Scheme.class), Scheme.HTTPS);
        String rootUrl = in.text("rootUrl", url -> elsewhere(url, parsed));
        String notFoundUrl = in.text("notFoundUrl", url -> elsewhere(url, parsed));
        in.finish();
        String host = requireNonNull(parsed);
        boolean added = domains.byHost(host).isEmpty()
                && domains.change(jdbc -> 1
                        == jdbc.update(
                                "INSERT IGNORE INTO short_domain (host, url_scheme, root_url, not_found_url, created_at) VALUES (?, ?, ?, ?, ?)",
                                host,
                                scheme.name().toLowerCase(Locale.ROOT),
                                rootUrl,
                                notFoundUrl,
                                clock.millis()));
        if (!added) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("domain.already-registered", host),
                    List.of(new Problem.FieldError("host", Message.of("input.taken"))));
        }
        pause(UNTIL_NODES_KNOW);
        return view(host);
    }

    /** Fields: {@code scheme}, {@code rootUrl}, {@code notFoundUrl}, {@code retired}. */
    public DomainView update(Caller caller, String host, ObjectNode body) {
        ShortDomain domain = registered(caller, host);
        Fields in = new Fields(body);
        Map<String, @Nullable Object> columns = new HashMap<>();
        Scheme scheme = in.choice("scheme", Scheme.class);
        if (scheme != null) {
            columns.put("url_scheme", scheme.name().toLowerCase(Locale.ROOT));
        }
        if (in.has("rootUrl")) {
            columns.put("root_url", in.text("rootUrl", destinations::accept));
        }
        if (in.has("notFoundUrl")) {
            columns.put("not_found_url", in.text("notFoundUrl", destinations::accept));
        }
        if (in.has("retired")) {
            columns.put("retired", in.bool("retired", false));
        }
        in.finish();
        domains.change(jdbc -> {
            columns.forEach((column, value) ->
                    jdbc.update("UPDATE short_domain SET " + column + " = ? WHERE id = ?", value, domain.id()));
            return true;
        });
        return view(host);
    }

    /** Lets a workspace make links on the domain. Workspaces that share a domain share its codes. */
    public DomainView grant(Caller caller, String host, long workspaceId) {
        return changeGrant(
                caller, host, workspaceId, "INSERT IGNORE INTO domain_grant (domain_id, workspace_id) VALUES (?, ?)");
    }

    /** The workspace keeps the links that it has there, and can still change them. */
    public DomainView revoke(Caller caller, String host, long workspaceId) {
        return changeGrant(
                caller, host, workspaceId, "DELETE FROM domain_grant WHERE domain_id = ? AND workspace_id = ?");
    }

    private DomainView changeGrant(Caller caller, String host, long workspaceId, String sql) {
        ShortDomain domain = registered(caller, host);
        Workspace workspace = workspaces.get(caller, workspaceId);
        domains.change(jdbc -> jdbc.update(sql, domain.id(), workspace.id()));
        pause(UNTIL_INSTANCES_KNOW);
        return view(host);
    }

    private ShortDomain registered(Caller caller, String host) {
        caller.requireAdmin();
        ShortDomain domain =
                domains.byHost(host).orElseThrow(() -> ApiException.notFound(Message.of("domain.no-such-domain")));
        if (domain.id() == LinkKey.DEFAULT_DOMAIN) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("domain.default-is-fixed"));
        }
        return domain;
    }

    private DomainView view(String host) {
        return DomainView.of(domains.byHost(host).orElseThrow(), true);
    }

    private Page<DomainView> page(Predicate<ShortDomain> wanted, boolean withGrants, Keyset from) {
        long after = from.afterId();
        return from.page(
                domains.all().stream()
                        .filter(domain -> domain.id() > after && wanted.test(domain))
                        .map(domain -> DomainView.of(domain, withGrants))
                        .toList(),
                DomainView::id);
    }

    private String elsewhere(String url, @Nullable String host) {
        String accepted = destinations.accept(url);
        if (accepted.startsWith("http")
                && accepted.contains("://")
                && Destination.parse(accepted, Set.of()).authority().equals(host)) {
            throw new InvalidValueException(Message.of("domain.leads-to-itself"));
        }
        return accepted;
    }

    private static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static String authority(String typed) {
        if (!typed.strip().matches("[^/?#@\\s]+")) {
            throw new InvalidValueException(Message.of("domain.not-a-host"));
        }
        return Destination.parse("https://" + typed.strip(), Set.of()).authority();
    }
}
