package io.linkshard.redirect.visit;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.common.entry.Directory;
import io.linkshard.redirect.lookup.ChangeFollower;
import io.linkshard.redirect.lookup.Site;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Where every visitor's request comes in. Nothing here blocks. */
@Component
public final class Visits {
    private static final Logger log = LoggerFactory.getLogger(Visits.class);
    private static final Answer BAD_METHOD = Answer.refusal(405, "A short link takes GET, HEAD or POST.");

    private final Supplier<@Nullable Site> currentSite;
    private final Visit.Services services;

    @Autowired
    Visits(ChangeFollower follower, Visit.Services services) {
        this(follower::site, services);
    }

    Visits(Supplier<@Nullable Site> currentSite, Visit.Services services) {
        this.currentSite = currentSite;
        this.services = services;
    }

    /** The future never fails, and is complete on return unless the answer needs Redis or the create service. */
    public CompletableFuture<Answer> answer(Request request) {
        try {
            CompletableFuture<Answer> answer = decide(request);
            return answer.isDone() && !answer.isCompletedExceptionally()
                    ? answer
                    : answer.exceptionally(failure -> broken(request, failure));
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(broken(request, e));
        }
    }

    private CompletableFuture<Answer> decide(Request request) {
        if (!request.method().equals(HttpMethod.GET) && !request.head() && !request.post()) {
            return CompletableFuture.completedFuture(BAD_METHOD);
        }
        Target target = Target.parse(request.target());
        Site site = currentSite.get();
        if (site == null) {
            return CompletableFuture.completedFuture(services.notices().unavailable(request));
        }
        Directory.Domain domain = site.domain(request.headers().get(HttpHeaderNames.HOST));
        ShortCode code = target.code();
        if (code == null) {
            return CompletableFuture.completedFuture(noLink(request, target, domain));
        }
        return new Visit(services, request, target, site, domain, new LinkKey(domain.id(), code)).answer();
    }

    private Answer noLink(Request request, Target target, Directory.Domain domain) {
        if (target.path().isEmpty() && domain.rootUrl() != null) {
            return Answer.redirect(Outcome.OTHER, 302, domain.rootUrl(), 0);
        }
        return switch (target.path()) {
            case "robots.txt" -> Answer.ROBOTS;
            case "favicon.ico" -> Answer.NO_ICON;
            default -> services.notices().notFound(request, domain);
        };
    }

    private Answer broken(Request request, Throwable failure) {
        log.error("Cannot answer a visitor", failure);
        return services.notices().unavailable(request);
    }
}
