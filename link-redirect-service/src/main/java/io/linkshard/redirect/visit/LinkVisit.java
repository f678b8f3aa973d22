package io.linkshard.redirect.visit;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.linkshard.common.click.Utm;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.useragent.UserAgent;
import io.linkshard.redirect.click.Click;
import io.linkshard.redirect.lookup.BlockChecker;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.lookup.NodeCache;
import io.linkshard.redirect.upstream.CreateServiceClient;
import io.linkshard.redirect.visitor.CountryLookup;
import io.linkshard.redirect.visitor.Visitor;
import io.linkshard.redirect.visitor.VisitorHasher;
import io.linkshard.redirect.visitor.VisitorReader;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** One request for a link that has been found, up to queueing the click. */
record LinkVisit(
        Services services,
        VisitRequest request,
        RequestTarget target,
        DirectoryIndex index,
        Directory.Domain domain,
        LinkKey key) {

    @Component
    record Services(
            NodeCache cache,
            BlockChecker blockChecker,
            CreateServiceClient create,
            Consumer<Click> clicks,
            VisitorReader visitorReader,
            CountryLookup countries,
            PageAnswers pages,
            RedirectSettings settings) {}

    private record Destination(String url, boolean isVariant) {}

    CompletableFuture<Answer> answer(LinkEntry entry) {
        long now = System.currentTimeMillis();
        Visitor visitor = services.visitorReader().of(request.peer(), request.headers());
        return entry.guarded() ? answerGuarded(entry, visitor, now) : completedFuture(answerOpen(entry, visitor, now));
    }

    /** For a link whose entry holds its destinations. */
    private Answer answerOpen(LinkEntry entry, Visitor visitor, long now) {
        Answer notLive = answerIfNotLive(entry, index.isBanned(entry), visitor, now);
        if (notLive != null) {
            return notLive;
        }
        if (target.preview()) {
            return services.pages().preview(request, choose(entry, visitor, now).url(), hasRulesOrVariants(entry));
        }
        return (entry.confirm() && !request.post()) || getsCard(entry, visitor)
                ? interstitial(entry, visitor)
                : redirect(entry, visitor, now);
    }

    /** For a limited or password link, whose destinations only the create service knows. */
    private CompletableFuture<Answer> answerGuarded(LinkEntry entry, Visitor visitor, long now) {
        boolean banned = index.isBanned(entry);
        if (banned || entry.hiddenAt(now)) {
            return completedFuture(requireNonNull(answerIfNotLive(entry, banned, visitor, now)));
        }
        String password = entry.password() ? request.password() : null;
        boolean wantsGrant = entry.password()
                ? password != null
                : request.post() || !(entry.confirm() || request.head() || target.preview() || mayBeBot(visitor));
        if (wantsGrant && entry.endingAt(now) == null) {
            return requestGrant(visitor, password);
        }
        return services.blockChecker()
                .isBlocked(index, key, entry, request.id())
                .thenApply(blocked -> {
                    Answer notLive = answerIfNotLive(entry, blocked, visitor, now);
                    return notLive != null ? notLive : interstitial(entry, visitor);
                });
    }

    private Answer interstitial(LinkEntry entry, Visitor visitor) {
        return getsCard(entry, visitor)
                ? services.pages().card(request, requireNonNull(entry.preview()))
                : services.pages().interstitial(request, entry);
    }

    private boolean getsCard(LinkEntry entry, Visitor visitor) {
        return entry.preview() != null && !request.post() && CardFetchers.includes(visitor.userAgent());
    }

    /** The answer for a link that is not live, or null if it is. */
    private @Nullable Answer answerIfNotLive(LinkEntry entry, boolean banned, Visitor visitor, long now) {
        if (entry.hiddenAt(now)) {
            return notFound();
        }
        LinkEntry.Ending ending = banned ? LinkEntry.Ending.BANNED : entry.endingAt(now);
        if (ending == null) {
            return null;
        }
        recordClick(entry, visitor, now, true, null, null, null);
        String fallback = entry.fallbackUrl();
        if (fallback == null
                || index.blocks(fallback)
                || (ending != LinkEntry.Ending.EXPIRED && ending != LinkEntry.Ending.USED_UP)) {
            return services.pages().gone(request);
        }
        return target.preview()
                ? services.pages().preview(request, fallback, false)
                : Answer.redirect(VisitOutcome.FALLBACK, request.post() ? 303 : 302, fallback, 0);
    }

    private static boolean mayBeBot(Visitor visitor) {
        return visitor.prefetch() || UserAgent.of(visitor.userAgent()).maybeBot();
    }

    private CompletableFuture<Answer> requestGrant(Visitor visitor, @Nullable String password) {
        // A host on IPv6 has a whole /64 to take addresses from.
        byte[] address = visitor.address();
        String addressHash = new VisitorHasher().of(index, Arrays.copyOf(address, Math.min(address.length, 8)), null);
        String id = UUID.randomUUID().toString().replace("-", "");
        return services.create()
                .grant(
                        new Grant.Request(
                                key.domainId(), key.code().value(), id, addressHash, password, InternalApi.LEVEL),
                        request.id())
                .handle((grant, failure) ->
                        grant == null ? services.pages().unavailable(request) : toAnswer(grant, visitor));
    }

    private Answer toAnswer(Grant.Response grant, Visitor visitor) {
        long now = System.currentTimeMillis();
        LinkEntry entry = grant.entry();
        return switch (grant.verdict()) {
            case GRANTED -> redirect(requireNonNull(entry), visitor, now);
            case BANNED -> services.pages().gone(request);
            case WRONG_PASSWORD -> services.pages().wrongPassword(request);
            case TOO_MANY_ATTEMPTS -> services.pages().tooManyAttempts(request, grant.retryAfter());
            case REFUSED -> {
                if (entry == null) {
                    yield notFound();
                }
                services.cache().replaceIfNewer(key, entry);
                // Live by this node's clock, but not by the create service's.
                Answer notLive = answerIfNotLive(entry, index.isBanned(entry), visitor, now);
                yield notLive != null ? notLive : services.pages().unavailable(request);
            }
        };
    }

    private Destination choose(LinkEntry entry, Visitor visitor, long now) {
        if (hasRulesOrVariants(entry)) {
            DestinationChooser chooser = new DestinationChooser(visitor, services.countries(), target.query(), now);
            String byRule = chooser.byRule(entry.rules());
            if (byRule != null) {
                return new Destination(byRule, false);
            }
            String variant = chooser.byWeight(key, entry.variants());
            if (variant != null) {
                return new Destination(variant, true);
            }
        }
        return new Destination(requireNonNull(entry.url()), false);
    }

    private Answer redirect(LinkEntry entry, Visitor visitor, long now) {
        Destination destination = choose(entry, visitor, now);
        String url = destination.url();
        String location = forward(entry, url);
        Utm utm = UtmCache.of(location);
        String clickId = null;
        if (entry.clickIdParameter() != null && isClick()) {
            clickId = index.clickIds().next(entry.workspaceId(), now);
            location = QueryString.set(location, entry.clickIdParameter(), clickId);
        }
        recordClick(entry, visitor, now, false, destination.isVariant() ? url : null, utm, clickId);
        int status = status(entry);
        return Answer.redirect(
                VisitOutcome.REDIRECTED, status, location, status == 301 || status == 308 ? maxAge(entry, now) : 0);
    }

    private String forward(LinkEntry entry, String destination) {
        String url = entry.forwardPath() && target.rest() != null
                ? ForwardedPath.append(destination, target.rest())
                : destination;
        return entry.forwardQuery() ? QueryString.forward(url, target.query()) : url;
    }

    /** A form of our own is answered with 303, because 307 would post the password on to the destination. */
    private int status(LinkEntry entry) {
        int chosen = entry.status() == 0 ? 302 : entry.status();
        boolean passesPosts = chosen >= 307 && !entry.guarded() && !entry.confirm() && request.password() == null;
        return request.post() && !passesPosts ? 303 : chosen;
    }

    private long maxAge(LinkEntry entry, long now) {
        long longest = services.settings().permanentMaxAge().toSeconds();
        if (entry.guarded() || entry.confirm() || hasRulesOrVariants(entry) || entry.clickIdParameter() != null) {
            return 0;
        }
        return entry.expiresAt() == 0 ? longest : Math.min(longest, (entry.expiresAt() - now) / 1000);
    }

    private static boolean hasRulesOrVariants(LinkEntry entry) {
        return !entry.rules().isEmpty() || !entry.variants().isEmpty();
    }

    /** HEAD and the preview page are not clicks. */
    private boolean isClick() {
        return !request.head() && (request.post() || !target.preview());
    }

    /** Where a click starts. */
    private void recordClick(
            LinkEntry entry,
            Visitor visitor,
            long now,
            boolean late,
            @Nullable String variant,
            @Nullable Utm utm,
            @Nullable String id) {
        if (isClick()) {
            services.clicks()
                    .accept(new Click(
                            now,
                            index,
                            key,
                            entry,
                            visitor,
                            late,
                            variant,
                            utm,
                            QueryString.isScan(target.query()),
                            id));
        }
    }

    private Answer notFound() {
        return services.pages().notFound(request, domain);
    }
}
