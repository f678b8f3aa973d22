package io.linkshard.redirect.visit;

import java.util.function.Consumer;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.internal.Grant;
import io.linkshard.redirect.click.Click;
import io.linkshard.redirect.click.ClickSender;
import io.linkshard.redirect.lookup.BlockChecker;
import io.linkshard.redirect.lookup.NodeCache;
import io.linkshard.redirect.lookup.Site;
import io.linkshard.redirect.upstream.CreateClient;
import io.linkshard.common.useragent.UserAgent;
import io.linkshard.redirect.visitor.Countries;
import io.linkshard.redirect.visitor.Fingerprints;
import io.linkshard.redirect.visitor.Visitor;
import io.linkshard.redirect.visitor.Visitors;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** One request for one code, from finding the link to counting the click. */
record Visit(Services services, Request request, Target target, Site site, Directory.Domain domain, LinkKey key) {

    @Component
    record Services(
            NodeCache cache,
            BlockChecker blockChecker,
            CreateClient create,
            Consumer<Click> clicks,
            Visitors visitors,
            Countries countries,
            Notices notices,
            RedirectSettings settings) {}

    private record Destination(String url, boolean isVariant) {}

    CompletableFuture<Answer> answer() {
        LinkEntry held = services.cache().held(key);
        if (held != null) {
            return answer(held);
        }
        return services.cache().find(key, request.id()).thenCompose(found -> {
            LinkEntry entry = found.entry();
            if (entry != null) {
                return answer(entry);
            }
            return completedFuture(
                    found.known() ? notFound() : services.notices().unavailable(request));
        });
    }

    private CompletableFuture<Answer> answer(LinkEntry entry) {
        long now = System.currentTimeMillis();
        Visitor visitor = services.visitors().of(request.peer(), request.headers());
        return entry.guarded() ? answerGuarded(entry, visitor, now) : completedFuture(answerOpen(entry, visitor, now));
    }

    /** For a link whose entry holds its destinations. */
    private Answer answerOpen(LinkEntry entry, Visitor visitor, long now) {
        Answer closed = closed(entry, site.bans(entry), visitor, now);
        if (closed != null) {
            return closed;
        }
        if (target.preview()) {
            return services.notices()
                    .preview(request, choose(entry, visitor, now).url(), chooses(entry));
        }
        return entry.confirm() && !request.post() ? services.notices().gate(request, entry) : send(entry, visitor, now);
    }

    /** For a limited or password link, whose destinations only the create service knows. */
    private CompletableFuture<Answer> answerGuarded(LinkEntry entry, Visitor visitor, long now) {
        boolean banned = site.bans(entry);
        if (banned || entry.hiddenAt(now)) {
            return completedFuture(requireNonNull(closed(entry, banned, visitor, now)));
        }
        String password = entry.password() ? request.password() : null;
        boolean mayPass = entry.password()
                ? password != null
                : request.post() || !(entry.confirm() || request.head() || target.preview() || seemsMachine(visitor));
        if (mayPass && entry.endingAt(now) == null) {
            return askLeave(visitor, password);
        }
        return services.blockChecker().isBlocked(site, key, entry, request.id()).thenApply(blocked -> {
            Answer closed = closed(entry, blocked, visitor, now);
            return closed != null ? closed : services.notices().gate(request, entry);
        });
    }

    /** The answer for a link that is not live, or null if it is. */
    private @Nullable Answer closed(LinkEntry entry, boolean banned, Visitor visitor, long now) {
        if (entry.hiddenAt(now)) {
            return notFound();
        }
        LinkEntry.Ending ending = banned ? LinkEntry.Ending.BANNED : entry.endingAt(now);
        if (ending == null) {
            return null;
        }
        count(entry, visitor, now, true, null);
        String fallback = entry.fallbackUrl();
        if (fallback == null
                || site.blocks(fallback)
                || (ending != LinkEntry.Ending.EXPIRED && ending != LinkEntry.Ending.USED_UP)) {
            return services.notices().gone(request);
        }
        return target.preview()
                ? services.notices().preview(request, fallback, false)
                : Answer.redirect(Outcome.FALLBACK, request.post() ? 303 : 302, fallback, 0);
    }

    private static boolean seemsMachine(Visitor visitor) {
        return visitor.prefetch() || UserAgent.of(visitor.userAgent()).maybeBot();
    }

    private CompletableFuture<Answer> askLeave(Visitor visitor, @Nullable String password) {
        // A host on IPv6 has a whole /64 to take addresses from.
        byte[] address = visitor.address();
        String guesser = new Fingerprints().of(site, Arrays.copyOf(address, Math.min(address.length, 8)), null);
        String id = UUID.randomUUID().toString().replace("-", "");
        return services.create()
                .grant(new Grant.Request(key.domainId(), key.code().value(), id, guesser, password), request.id())
                .handle((grant, failure) ->
                        grant == null ? services.notices().unavailable(request) : obey(grant, visitor));
    }

    private Answer obey(Grant.Response grant, Visitor visitor) {
        long now = System.currentTimeMillis();
        LinkEntry entry = grant.entry();
        return switch (grant.verdict()) {
            case GRANTED -> send(requireNonNull(entry), visitor, now);
            case BANNED -> services.notices().gone(request);
            case WRONG_PASSWORD -> services.notices().wrongPassword(request);
            case TOO_MANY_ATTEMPTS -> services.notices().tooManyAttempts(request, grant.retryAfter());
            case REFUSED -> {
                if (entry == null) {
                    yield notFound();
                }
                services.cache().renew(key, entry);
                // Live by this node's clock, but not by the create service's.
                Answer closed = closed(entry, site.bans(entry), visitor, now);
                yield closed != null ? closed : services.notices().unavailable(request);
            }
        };
    }

    private Destination choose(LinkEntry entry, Visitor visitor, long now) {
        if (chooses(entry)) {
            Choice choice = new Choice(visitor, services.countries(), target.query(), now);
            String byRule = choice.byRule(entry.rules());
            if (byRule != null) {
                return new Destination(byRule, false);
            }
            String variant = choice.byWeight(key, entry.variants());
            if (variant != null) {
                return new Destination(variant, true);
            }
        }
        return new Destination(requireNonNull(entry.url()), false);
    }

    private Answer send(LinkEntry entry, Visitor visitor, long now) {
        Destination destination = choose(entry, visitor, now);
        String url = destination.url();
        count(entry, visitor, now, false, destination.isVariant() ? url : null);
        int status = status(entry);
        return Answer.redirect(
                Outcome.REDIRECTED,
                status,
                entry.forwardQuery() ? Query.forward(url, target.query()) : url,
                status == 301 || status == 308 ? maxAge(entry, now) : 0);
    }

    /** A form of our own is answered with 303, for 307 would post the password on to the destination. */
    private int status(LinkEntry entry) {
        int chosen = entry.status() == 0 ? 302 : entry.status();
        boolean passesPosts = chosen >= 307 && !entry.guarded() && !entry.confirm() && request.password() == null;
        return request.post() && !passesPosts ? 303 : chosen;
    }

    private long maxAge(LinkEntry entry, long now) {
        long longest = services.settings().permanentMaxAge().toSeconds();
        if (entry.guarded() || entry.confirm() || chooses(entry)) {
            return 0;
        }
        return entry.expiresAt() == 0 ? longest : Math.min(longest, (entry.expiresAt() - now) / 1000);
    }

    private static boolean chooses(LinkEntry entry) {
        return !entry.rules().isEmpty() || !entry.variants().isEmpty();
    }

    private void count(LinkEntry entry, Visitor visitor, long now, boolean late, @Nullable String variant) {
        if (!request.head() && (request.post() || !target.preview())) {
            services.clicks().accept(new Click(now, site, key, entry, visitor, late, variant));
        }
    }

    private Answer notFound() {
        return services.notices().notFound(request, domain);
    }
}
