package io.linkshard.redirect.visit;

import org.jspecify.annotations.Nullable;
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

    private final ChangeFollower follower;
    private final Visit.Services services;

    Visits(ChangeFollower follower, Visit.Services services) {
        this.follower = follower;
        this.services = services;
    }

    /** The answer if it needs only a link that this node holds. Otherwise null, and nothing has been counted. */
    public @Nullable Answer answerAtOnce(Request request) {
        Site site = follower.site();
        Target target = Target.parse(request.target());
        ShortCode code = target.code();
        if (site == null || code == null) {
            return null;
        }
        Directory.Domain domain = site.domain(request.headers().get(HttpHeaderNames.HOST));
        return new Visit(services, request, target, site, domain, new LinkKey(domain.id(), code)).answerAtOnce();
    }

    /** The future never fails. */
    public CompletableFuture<Answer> answer(Request request) {
        try {
            return decide(request).exceptionally(failure -> broken(request, failure));
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(broken(request, e));
        }
    }

    private CompletableFuture<Answer> decide(Request request) {
        if (!request.method().equals(HttpMethod.GET) && !request.head() && !request.post()) {
            return CompletableFuture.completedFuture(BAD_METHOD);
        }
        Target target = Target.parse(request.target());
        Site site = follower.site();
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
