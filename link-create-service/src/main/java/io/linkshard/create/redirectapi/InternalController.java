package io.linkshard.create.redirectapi;

import io.linkshard.common.Json;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import io.linkshard.create.link.sync.changelog.ChangeFeed;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class InternalController {
    private final Resolver resolver;
    private final ChangeFeed feed;
    private final Domains domains;

    InternalController(Resolver resolver, ChangeFeed feed, Domains domains) {
        this.resolver = resolver;
        this.feed = feed;
        this.domains = domains;
    }

    @PostMapping(path = InternalApi.RESOLVE, produces = MediaType.APPLICATION_JSON_VALUE)
    byte[] resolve(HttpServletRequest request) {
        return Json.write(resolver.resolve(InternalBody.read(request, Resolve.Request.class)));
    }

    @PostMapping(path = InternalApi.CHANGES, produces = MediaType.APPLICATION_JSON_VALUE)
    byte[] changes(HttpServletRequest request) {
        return Json.write(feed.since(InternalBody.read(request, Changes.Request.class), domains.directory()));
    }
}
