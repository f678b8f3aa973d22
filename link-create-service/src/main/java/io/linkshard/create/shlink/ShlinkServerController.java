package io.linkshard.create.shlink;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.shortdomain.DomainRegistry;
import io.linkshard.create.shortdomain.DomainView;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Health, domains, the workspace's visits, and the answer to what we lack. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping(produces = MediaType.APPLICATION_JSON_VALUE)
class ShlinkServerController {
    /** Since Shlink 4 the three versions are the same. */
    static final String REST = "/api/shlink/rest/v{version:[123]}";

    /** The release of Shlink whose answers these follow. Clients hide the features of later ones. */
    private static final String VERSION = "4.0.0";

    private final Servers servers;
    private final DomainRegistry registry;
    private final LinkCounter counter;
    private final ShlinkVisits visits;

    record Redirects(
            @Nullable String baseUrlRedirect,
            @Nullable String regular404Redirect,
            @Nullable String invalidShortUrlRedirect) {
        static Redirects of(DomainView domain) {
            return new Redirects(domain.rootUrl(), domain.notFoundUrl(), domain.notFoundUrl());
        }
    }

    record Domain(String domain, boolean isDefault, Redirects redirects) {}

    ShlinkServerController(Servers servers, DomainRegistry registry, LinkCounter counter, ShlinkVisits visits) {
        this.servers = servers;
        this.registry = registry;
        this.counter = counter;
        this.visits = visits;
    }

    static ShlinkException unsupportedRoute() {
        return new ShlinkException(404, "not-found", "Not Found", Message.of("shlink.unsupported-route"));
    }

    @GetMapping(
            path = {"/api/shlink/rest/health", REST + "/health"},
            produces = MediaType.ALL_VALUE)
    ResponseEntity<Map<String, String>> health() {
        boolean up = servers.main().up();
        return ResponseEntity.status(up ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType(new MediaType("application", "health+json"))
                .body(Map.of("status", up ? "pass" : "fail", "version", VERSION, "server", "Linkshard"));
    }

    /** No domain falls back on another's redirects here, so there are no defaults. */
    @GetMapping(REST + "/domains")
    Map<String, Object> domains(Caller caller) {
        List<Domain> domains = ownDomains(caller).stream()
                .map(domain -> new Domain(domain.host(), domain.isDefault(), Redirects.of(domain)))
                .toList();
        return Map.of("domains", Map.of("data", domains, "defaultRedirects", new Redirects(null, null, null)));
    }

    @GetMapping(REST + "/domains/{domain}/visits")
    Map<String, Object> visitsOfDomain(Caller caller, @PathVariable String domain, HttpServletRequest request) {
        if (!domain.equals("DEFAULT")
                && ownDomains(caller).stream().noneMatch(own -> own.host().equalsIgnoreCase(domain))) {
            throw new ShlinkException(404, "domain-not-found", "Domain not found", Message.of("domain.no-such-domain"))
                    .with("authority", domain);
        }
        return Map.of("visits", visits.ofWorkspace(caller, null, domain, new ShlinkQuery(request)));
    }

    /** A visit that finds no link is not recorded, so there are no orphans. */
    @GetMapping(REST + "/visits")
    Map<String, Object> overview(Caller caller) {
        long clicks = counter.report(LinkFilter.all(caller.workspaceId()), null).clicks();
        return Map.of(
                "visits",
                Map.of(
                        "nonOrphanVisits", ShlinkShortUrl.VisitsSummary.ofPeople(clicks),
                        "orphanVisits", ShlinkShortUrl.VisitsSummary.ofPeople(0)));
    }

    @GetMapping(REST + "/visits/non-orphan")
    Map<String, Object> allVisits(Caller caller, HttpServletRequest request) {
        ShlinkQuery query = new ShlinkQuery(request);
        return Map.of("visits", visits.ofWorkspace(caller, null, query.text("domain"), query));
    }

    /** As a Shlink without a Mercure hub answers. Its web client then does without live updates. */
    @GetMapping(REST + "/mercure-info")
    void mercure(Caller caller) {
        throw new ShlinkException(
                501,
                "mercure-not-configured",
                "Mercure integration not configured",
                Message.of("shlink.unsupported-route"));
    }

    @RequestMapping(path = "/api/shlink/**", produces = MediaType.ALL_VALUE)
    void anyOther() {
        throw unsupportedRoute();
    }

    private List<DomainView> ownDomains(Caller caller) {
        return registry.list(caller, new Keyset(null, Integer.MAX_VALUE - 1)).items();
    }
}
