package io.linkshard.redirect.visit;

import io.linkshard.common.entry.Directory;
import io.linkshard.redirect.lookup.ChangeFollower;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.health.contributor.Status;
import org.springframework.stereotype.Component;

/** Where every visitor's request comes in. Nothing here blocks. */
@Component
public final class VisitHandler {
    private static final Logger log = LoggerFactory.getLogger(VisitHandler.class);
    private static final Answer BAD_METHOD = Answer.error(405, "A short link takes GET, HEAD or POST.");

    private final Supplier<@Nullable DirectoryIndex> currentIndex;
    private final BooleanSupplier ready;
    private final LinkVisit.Services services;

    @Autowired
    VisitHandler(ChangeFollower follower, LinkVisit.Services services) {
        this(follower::index, () -> follower.health().getStatus().equals(Status.UP), services);
    }

    VisitHandler(Supplier<@Nullable DirectoryIndex> currentIndex, BooleanSupplier ready, LinkVisit.Services services) {
        this.ready = ready;
        this.currentIndex = currentIndex;
        this.services = services;
    }

    /** The future never fails, and is complete on return unless the answer needs Redis or the create service. */
    public CompletableFuture<Answer> answer(VisitRequest request) {
        try {
            CompletableFuture<Answer> answer = decide(request);
            return answer.isDone() && !answer.isCompletedExceptionally()
                    ? answer
                    : answer.exceptionally(failure -> onFailure(request, failure));
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(onFailure(request, e));
        }
    }

    private CompletableFuture<Answer> decide(VisitRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.head() && !request.post()) {
            return CompletableFuture.completedFuture(BAD_METHOD);
        }
        TargetReader target = TargetReader.of(request.target());
        if (target.path().equals(".well-known/health")) {
            return CompletableFuture.completedFuture(ready.getAsBoolean() ? Answer.YES : Answer.NOT_READY);
        }
        DirectoryIndex index = currentIndex.get();
        if (index == null) {
            return CompletableFuture.completedFuture(services.pages().unavailable(request));
        }
        Directory.Domain domain = index.domain(request.headers().get(HttpHeaderNames.HOST));
        List<RequestTarget> targets = target.targets();
        return targets.isEmpty()
                ? CompletableFuture.completedFuture(noLink(request, target, index, domain))
                : new LinkFinder(services, request, index, domain, targets).answer(0);
    }

    private Answer noLink(VisitRequest request, TargetReader target, DirectoryIndex index, Directory.Domain domain) {
        if (target.path().isEmpty() && domain.rootUrl() != null) {
            return Answer.redirect(VisitOutcome.OTHER, 302, domain.rootUrl(), 0);
        }
        return switch (target.path()) {
            case "robots.txt" -> Answer.ROBOTS;
            case "favicon.ico" -> Answer.NO_ICON;
            case ".well-known/apple-app-site-association" -> Answer.appLinks(domain.appleAppSiteAssociation());
            case ".well-known/assetlinks.json" -> Answer.appLinks(domain.assetLinks());
            case ".well-known/short-domain" ->
                QueryString.values(target.query(), "domain").stream().anyMatch(index::hasHost)
                        ? Answer.YES
                        : Answer.error(404, "That is no short domain of this installation.");
            default -> services.pages().notFound(request, domain);
        };
    }

    private Answer onFailure(VisitRequest request, Throwable failure) {
        log.error("Cannot answer a visitor", failure);
        return services.pages().unavailable(request);
    }
}
