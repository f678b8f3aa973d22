package io.linkshard.create.shortdomain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.workspace.Workspace;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.destination.Destination;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Registers, grants and retires short domains. None is ever deleted, since its links must go on working. */
@Component
public final class DomainRegistry {
    /** A node takes a host that it has not heard of for the default domain, so no link may be on it before all have. */
    private static final Duration NODE_PROPAGATION_DELAY = Duration.ofSeconds(1);

    /** The request after a grant is usually a create, and may go to another instance. */
    private static final Duration INSTANCE_PROPAGATION_DELAY = Duration.ofMillis(250);

    private final Domains domains;
    private final Destinations destinations;
    private final Workspaces workspaces;
    private final DomainStore store;
    private final CaseIndex caseIndex;
    private final AuditLog audit;

    DomainRegistry(
            Domains domains,
            Destinations destinations,
            Workspaces workspaces,
            DomainStore store,
            CaseIndex caseIndex,
            AuditLog audit) {
        this.caseIndex = caseIndex;
        this.audit = audit;
        this.domains = domains;
        this.destinations = destinations;
        this.workspaces = workspaces;
        this.store = store;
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

    /** Takes a second, which redirect nodes need to learn of the domain. */
    public DomainView register(Caller caller, Input<NewDomain> input) {
        caller.requireAdmin();
        NewDomain given = input.unchecked();
        String parsed = input.parse("host", given.host(), DomainRegistry::parseHost);
        String rootUrl = input.parse("rootUrl", given.rootUrl(), url -> acceptUrlOffHost(url, parsed));
        String notFoundUrl = input.parse("notFoundUrl", given.notFoundUrl(), url -> acceptUrlOffHost(url, parsed));
        Scheme scheme = requireNonNullElse(input.valid().scheme(), Scheme.HTTPS);
        String host = requireNonNull(parsed);
        boolean added = domains.byHost(host).isEmpty()
                && domains.change(() -> store.insert(host, scheme, rootUrl, notFoundUrl));
        if (!added) {
            throw new ApiException(
                    ErrorType.CONFLICT,
                    Message.of("domain.already-registered", host),
                    List.of(new Problem.FieldError("host", Message.of("input.taken"))));
        }
        audit.recordAdmin(caller, "domain.registered", host, Map.of());
        pause(NODE_PROPAGATION_DELAY);
        return view(host);
    }

    /** Writes only the fields that the patch names. */
    public DomainView update(Caller caller, String host, Input<DomainPatch> input) {
        ShortDomain domain = require(caller, host);
        String rootUrl = input.parse("rootUrl", input.unchecked().rootUrl(), destinations::accept);
        String notFoundUrl = input.parse("notFoundUrl", input.unchecked().notFoundUrl(), destinations::accept);
        String apple = input.parse(
                "appleAppSiteAssociation", input.unchecked().appleAppSiteAssociation(), AppLinkFiles::apple);
        String android = input.parse("assetLinks", input.unchecked().assetLinks(), AppLinkFiles::android);
        DomainPatch patch = input.valid();
        DomainStore.Changes changes = new DomainStore.Changes();
        if (patch.scheme() != null) {
            changes.scheme(patch.scheme());
        }
        if (input.has("rootUrl")) {
            changes.rootUrl(rootUrl);
        }
        if (input.has("notFoundUrl")) {
            changes.notFoundUrl(notFoundUrl);
        }
        if (input.has("retired")) {
            changes.retired(requireNonNullElse(patch.retired(), false));
        }
        if (input.has("appleAppSiteAssociation")) {
            changes.appleAppSiteAssociation(apple);
        }
        if (input.has("assetLinks")) {
            changes.assetLinks(android);
        }
        if (changes.needsRow()) {
            requireRegistered(caller, host);
        }
        if (input.has("ignoreCase") && !requireNonNullElse(patch.ignoreCase(), false)) {
            changes.ignoreCase(false);
        } else if (input.has("ignoreCase") && !domain.options().ignoreCase()) {
            ignoreCase(domain);
        }
        domains.change(() -> store.update(domain.id(), changes));
        audit.recordAdmin(
                caller,
                "domain.updated",
                domain.host(),
                Map.of("fields", List.copyOf(input.json().propertyNames())));
        return view(host);
    }

    /** Lets a workspace make links on the domain. Workspaces that share a domain share its codes. */
    public DomainView grant(Caller caller, String host, long workspaceId) {
        return changeGrant(caller, host, workspaceId, "domain.granted", store::grant);
    }

    /** The workspace keeps the links that it has there, and can still change them. */
    public DomainView revoke(Caller caller, String host, long workspaceId) {
        return changeGrant(caller, host, workspaceId, "domain.revoked", store::revoke);
    }

    private DomainView changeGrant(
            Caller caller, String host, long workspaceId, String action, BiPredicate<Integer, Long> write) {
        ShortDomain domain = requireRegistered(caller, host);
        Workspace workspace = workspaces.get(caller, workspaceId);
        domains.change(() -> write.test(domain.id(), workspace.id()));
        // The workspace's owners read this, and are not told where an administrator works from.
        audit.record(workspace.id(), new AuditActor(caller.userId(), null, null), action, domain.host(), Map.of());
        pause(INSTANCE_PROPAGATION_DELAY);
        return view(host);
    }

    /** The second pass is for the links that were made before every instance knew. */
    private void ignoreCase(ShortDomain domain) {
        caseIndex.build(domain.id());
        domains.change(() -> store.update(domain.id(), new DomainStore.Changes().ignoreCase(true)));
        pause(NODE_PROPAGATION_DELAY);
        try {
            caseIndex.build(domain.id());
        } catch (RuntimeException e) {
            domains.change(() -> store.update(domain.id(), new DomainStore.Changes().ignoreCase(false)));
            throw e;
        }
    }

    private ShortDomain require(Caller caller, String host) {
        caller.requireAdmin();
        return domains.byHost(host).orElseThrow(() -> ApiException.notFound(Message.of("domain.no-such-domain")));
    }

    private ShortDomain requireRegistered(Caller caller, String host) {
        ShortDomain domain = require(caller, host);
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

    private String acceptUrlOffHost(String url, @Nullable String host) {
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

    private static String parseHost(String typed) {
        if (!typed.strip().matches("[^/?#@\\s]+")) {
            throw new InvalidValueException(Message.of("domain.not-a-host"));
        }
        return Destination.parse("https://" + typed.strip(), Set.of()).authority();
    }
}
