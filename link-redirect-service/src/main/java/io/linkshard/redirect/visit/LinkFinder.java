package io.linkshard.redirect.visit;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.linkshard.common.code.CaseAlias;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.lookup.DirectoryIndex;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tries the codes that a request may mean, in order, and lets the first link answer. If one of them cannot be looked up
 * the answer is 503, since a later one might be the wrong link.
 */
record LinkFinder(
        LinkVisit.Services services,
        VisitRequest request,
        DirectoryIndex index,
        Directory.Domain domain,
        List<RequestTarget> targets) {

    CompletableFuture<Answer> answer(int position) {
        if (position == targets.size()) {
            return completedFuture(services.pages().notFound(request, domain));
        }
        LinkKey key = new LinkKey(domain.id(), targets.get(position).code());
        LinkEntry cached = services.cache().getCached(key);
        if (cached != null) {
            return visit(position, key, cached);
        }
        return load(key, entry -> entry != null ? visit(position, key, entry) : inAnotherCase(position, key));
    }

    private CompletableFuture<Answer> inAnotherCase(int position, LinkKey typed) {
        LinkKey aliasKey = domain.ignoreCase() ? CaseAlias.keyOf(typed) : null;
        if (aliasKey == null) {
            return answer(position + 1);
        }
        return load(aliasKey, alias -> {
            if (alias == null) {
                return answer(position + 1);
            }
            if (alias.url() == null) {
                return completedFuture(services.pages().unavailable(request));
            }
            LinkKey key = CaseAlias.target(aliasKey, alias.url());
            return load(key, entry -> entry != null ? visit(position, key, entry) : answer(position + 1));
        });
    }

    private CompletableFuture<Answer> visit(int position, LinkKey key, LinkEntry entry) {
        RequestTarget target = targets.get(position);
        if (target.use() == RequestTarget.Use.NONE) {
            return withoutGluedText(position).answer(0);
        }
        return target.use() == RequestTarget.Use.ANY_LINK || entry.forwardPath()
                ? new LinkVisit(services, request, target, index, domain, key).answer(entry)
                : answer(position + 1);
    }

    private LinkFinder withoutGluedText(int position) {
        List<RequestTarget> forwarding = targets.stream()
                .skip(position + 1)
                .filter(target -> target.use() == RequestTarget.Use.FORWARDING_LINK)
                .toList();
        return new LinkFinder(services, request, index, domain, forwarding);
    }

    /** @param then is given null if there is no such link */
    private CompletableFuture<Answer> load(LinkKey key, Function<@Nullable LinkEntry, CompletableFuture<Answer>> then) {
        return services.cache()
                .find(key, request.id())
                .thenCompose(found -> found.known()
                        ? then.apply(found.entry())
                        : completedFuture(services.pages().unavailable(request)));
    }
}
