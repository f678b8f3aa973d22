package io.linkshard.create.link.create;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkSettings;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.code.Codes;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.sync.cache.WriteThrough;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.shortdomain.Domains;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Makes links, one or a thousand. Each round inserts every waiting link under its next code; a link whose code is taken
 * looks at what has it, and is then done (that is the same link) or waits for the next round.
 */
@Component
public final class LinkCreator {
    private final Codes codes;
    private final QuotaGate gate;
    private final NewGroups newGroups;
    private final LinkReader reader;
    private final WriteThrough cache;
    private final Servers servers;
    private final Domains domains;
    private final LinkSettings settings;
    private final LifecycleSettings lifecycle;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Counter clashes;

    LinkCreator(
            Codes codes,
            QuotaGate gate,
            NewGroups newGroups,
            LinkReader reader,
            WriteThrough cache,
            Servers servers,
            Domains domains,
            LinkSettings settings,
            LifecycleSettings lifecycle,
            Clock clock,
            MeterRegistry meters) {
        this.codes = codes;
        this.gate = gate;
        this.newGroups = newGroups;
        this.reader = reader;
        this.cache = cache;
        this.servers = servers;
        this.domains = domains;
        this.settings = settings;
        this.lifecycle = lifecycle;
        this.clock = clock;
        this.meters = meters;
        clashes = Counter.builder("link.code.clashes")
                .description("Generated codes that another link already had")
                .register(meters);
        Stream.of("created", "reused", "resumed", "failed")
                .forEach(outcome -> meters.counter("link.creates", "outcome", outcome));
    }

    /** One request on its way through the rounds. */
    private static final class Claim {
        NewLink request;
        int attempt;

        @Nullable
        Link candidate;

        @Nullable
        Creation outcome;

        Claim(NewLink request) {
            this.request = request;
        }

        Link candidate() {
            return requireNonNull(candidate);
        }
    }

    public Creation.Done create(NewLink request) {
        return createAll(List.of(request)).get(0).orThrow();
    }

    /** An outcome for each request, in order. Every link returned works on every redirect node. */
    public List<Creation> createAll(List<NewLink> requests) {
        List<Claim> claims = requests.stream().map(Claim::new).toList();
        List<CompletableFuture<Boolean>> sent = new ArrayList<>();
        List<Claim> waiting = new ArrayList<>();
        for (Claim claim : claims) {
            if (claim.request.newGroup() != null) {
                failingOnOutage(List.of(claim), () -> makeGroup(claim, waiting, sent));
            }
            if (claim.outcome == null) {
                waiting.add(claim);
            }
        }
        insertAll(waiting, sent);
        cache.awaitVisible(sent);
        List<Creation> outcomes =
                claims.stream().map(claim -> requireNonNull(claim.outcome)).toList();
        for (Creation outcome : outcomes) {
            String name =
                    outcome instanceof Creation.Done done ? done.how().name().toLowerCase(Locale.ROOT) : "failed";
            meters.counter("link.creates", "outcome", name).increment();
        }
        return outcomes;
    }

    /** Works through the claims in rounds, until none is left waiting. */
    private void insertAll(List<Claim> waiting, List<CompletableFuture<Boolean>> sent) {
        while (!waiting.isEmpty()) {
            Instant now = clock.instant();
            waiting.forEach(claim -> failingOnOutage(List.of(claim), () -> propose(claim, now)));
            waiting.removeIf(claim -> claim.outcome != null);
            servers.split(waiting, claim -> claim.candidate().key())
                    .forEach((server, some) -> failingOnOutage(some, () -> insert(server, some, now, sent)));
            waiting.removeIf(claim -> claim.outcome != null);
        }
    }

    /** Makes the link's group, unless the link would be refused. The links ahead go first, as they may take its code or room. */
    private void makeGroup(Claim claim, List<Claim> ahead, List<CompletableFuture<Boolean>> sent) {
        NewLink request = claim.request;
        if (newGroups.couldBeLeftEmpty(request)) {
            insertAll(ahead, sent);
            Creation expected = request.code().custom() == null
                    ? null
                    : foresee(List.of(request)).get(0);
            claim.outcome = expected instanceof Creation.Failed ? expected : newGroups.overQuota(request);
        }
        if (claim.outcome == null) {
            claim.request = newGroups.make(request);
        }
    }

    /** What {@link #createAll} would answer to each request alone. No link is written. */
    public List<Creation> foresee(List<NewLink> requests) {
        List<Claim> claims = requests.stream().map(Claim::new).toList();
        List<Claim> waiting = new ArrayList<>(claims);
        Instant now = clock.instant();
        while (!waiting.isEmpty()) {
            waiting.forEach(claim -> propose(claim, now));
            waiting.removeIf(claim -> claim.outcome != null);
            withHolders(
                    waiting,
                    (claim, holder) -> claim.outcome = holder == null
                            ? new Creation.Done(Creation.How.CREATED, claim.candidate())
                            : judge(claim, holder, now));
            waiting.removeIf(claim -> claim.outcome != null);
        }
        return claims.stream().map(claim -> requireNonNull(claim.outcome)).toList();
    }

    /** A generated code passes over a server that is down, unless a retry would have to find it again. */
    private void propose(Claim claim, Instant now) {
        NewLink request = claim.request;
        boolean dodged = false;
        for (; claim.attempt < Codes.MAX_ATTEMPTS; claim.attempt++) {
            ShortCode code = codes.candidate(
                    request.code(), () -> identity(request), request.requestId().bytes(), claim.attempt);
            if (code == null) {
                continue;
            }
            if (request.code().custom() != null
                    || request.resumable()
                    || servers.of(code.shard()).up()) {
                claim.candidate = new Link(
                        new LinkKey(request.domainId(), code),
                        request.workspaceId(),
                        1,
                        Link.Tier.WHOLE,
                        withDefaultExpiry(request, now),
                        false,
                        null,
                        request.granted(),
                        request.importedClicks(),
                        request.requestId(),
                        request.origin(),
                        requireNonNullElse(request.createdAt(), now),
                        now);
                return;
            }
            dodged = true;
        }
        claim.outcome = new Creation.Failed(
                dodged
                        ? ApiException.unavailable()
                        : new ApiException(ErrorType.CONFLICT, Message.of("link.codes-exhausted")));
    }

    private void insert(Server server, List<Claim> claims, Instant now, List<CompletableFuture<Boolean>> sent) {
        Map<LinkKey, Claim> firsts = new LinkedHashMap<>();
        claims.forEach(claim -> firsts.putIfAbsent(claim.candidate().key(), claim));
        QuotaGate.Result result = gate.insert(
                server, firsts.values().stream().map(Claim::candidate).toList());
        List<Change> changes = result.changes();
        Map<LinkKey, Link> holders = new HashMap<>();
        for (Change change : changes) {
            Claim winner = requireNonNull(firsts.remove(change.key()));
            winner.outcome = new Creation.Done(Creation.How.CREATED, winner.candidate());
            holders.put(change.key(), winner.candidate());
        }
        if (!changes.isEmpty()) {
            sent.add(cache.send(changes, key -> requireNonNull(holders.get(key)).entry(lifecycle)));
        }
        Set<LinkKey> found = new HashSet<>();
        withHolders(claims.stream().filter(claim -> claim.outcome == null).toList(), (claim, holder) -> {
            LinkKey key = claim.candidate().key();
            if (holder == null && result.heldBack().containsKey(key)) {
                claim.outcome = requireNonNull(result.heldBack().get(key))
                        .map(Creation.Failed::new)
                        .orElse(null);
            } else {
                claim.outcome = judge(claim, holder, now);
                if (claim.outcome instanceof Creation.Done && firsts.containsKey(key)) {
                    found.add(key);
                }
            }
        });
        if (!found.isEmpty()) {
            sent.add(cache.resend(found));
        }
    }

    /** Hands over each claim with the link that has its code, if any. Those can be large, so they are read in batches. */
    private void withHolders(List<Claim> claims, BiConsumer<Claim, @Nullable Link> each) {
        Iterator<Claim> next = claims.iterator();
        for (List<LinkKey> batch : reader.batches(
                claims.stream().map(claim -> claim.candidate().key()).toList())) {
            Map<LinkKey, Link> holders = reader.findAll(batch);
            batch.forEach(key -> each.accept(next.next(), holders.get(key)));
        }
    }

    /** Null if the claim must try its next code. */
    private @Nullable Creation judge(Claim claim, @Nullable Link holder, Instant now) {
        NewLink request = claim.request;
        if (holder != null && holder.requestId().equals(request.requestId())) {
            return new Creation.Done(Creation.How.RESUMED, holder);
        }
        if (request.code().custom() != null) {
            return new Creation.Failed(new ApiException(
                    ErrorType.CODE_TAKEN,
                    Message.of("link.code-taken", request.code().custom()),
                    List.of(new Problem.FieldError("code", Message.of("input.taken")))));
        }
        if (holder != null
                && request.code().reuse()
                && holder.workspaceId() == request.workspaceId()
                && holder.status(now, domains.directory()) == claim.candidate().status(now)
                && holder.options().equals(withDefaultExpiry(request, holder.createdAt()))) {
            return new Creation.Done(Creation.How.REUSED, holder);
        }
        clashes.increment();
        claim.attempt++;
        return null;
    }

    /** An imported link with a code of its own is in use already, and must not come to an end by moving. */
    private LinkOptions withDefaultExpiry(NewLink request, Instant madeAt) {
        LinkOptions options = request.options();
        Duration ttl = settings.defaultTtl();
        boolean movedIn = request.origin().importId() != null && request.code().custom() != null;
        if (ttl == null || options.expiresAt() != null || movedIn) {
            return options;
        }
        Instant start = options.startsAt() != null && options.startsAt().isAfter(madeAt) ? options.startsAt() : madeAt;
        return options.with(draft -> draft.expiresAt = start.plus(ttl).truncatedTo(ChronoUnit.MILLIS));
    }

    /** Without the password's hash, whose salt would give each try of a request other codes. */
    private static byte[] identity(NewLink request) {
        LinkOptions options = request.options().with(draft -> draft.passwordHash = null);
        return Json.write(List.of(request.workspaceId(), request.domainId(), options));
    }

    /** One dead server fails only the links that fall on it. */
    private static void failingOnOutage(List<Claim> claims, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            if (!Outages.isOutage(e)) {
                throw e;
            }
            claims.stream()
                    .filter(claim -> claim.outcome == null)
                    .forEach(claim -> claim.outcome = new Creation.Failed(ApiException.unavailable()));
        }
    }
}
