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
import io.linkshard.create.link.code.CodeCandidates;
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
 * Creates links, one or a thousand, in rounds. A round inserts every waiting link under its next candidate code. If that
 * code is taken by the same link, or by an equal one that may be reused, that is the result. Otherwise the link waits
 * for the next round.
 */
@Component
public final class LinkCreator {
    private final CodeCandidates codes;
    private final CaseAliases aliases;
    private final QuotaGate quotaGate;
    private final NewGroupMaker newGroups;
    private final LinkReader reader;
    private final WriteThrough cache;
    private final Servers servers;
    private final Domains domains;
    private final LinkSettings settings;
    private final LifecycleSettings lifecycle;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Counter collisions;

    LinkCreator(
            CodeCandidates codes,
            CaseAliases aliases,
            QuotaGate quotaGate,
            NewGroupMaker newGroups,
            LinkReader reader,
            WriteThrough cache,
            Servers servers,
            Domains domains,
            LinkSettings settings,
            LifecycleSettings lifecycle,
            Clock clock,
            MeterRegistry meters) {
        this.codes = codes;
        this.aliases = aliases;
        this.quotaGate = quotaGate;
        this.newGroups = newGroups;
        this.reader = reader;
        this.cache = cache;
        this.servers = servers;
        this.domains = domains;
        this.settings = settings;
        this.lifecycle = lifecycle;
        this.clock = clock;
        this.meters = meters;
        collisions = Counter.builder("link.code.clashes")
                .description("Generated codes that another link already had")
                .register(meters);
        Stream.of("created", "reused", "resumed", "failed")
                .forEach(outcome -> meters.counter("link.creates", "outcome", outcome));
    }

    /** One request on its way through the rounds. */
    private static final class PendingLink {
        NewLink request;
        int attempt;

        @Nullable
        Link candidate;

        @Nullable
        CreateResult outcome;

        PendingLink(NewLink request) {
            this.request = request;
        }

        Link candidate() {
            return requireNonNull(candidate);
        }
    }

    public CreateResult.Done create(NewLink request) {
        return createAll(List.of(request)).get(0).orThrow();
    }

    /** An outcome for each request, in order. Every link returned works on every redirect node. */
    public List<CreateResult> createAll(List<NewLink> requests) {
        List<PendingLink> pending = requests.stream().map(PendingLink::new).toList();
        List<CompletableFuture<Boolean>> sent = new ArrayList<>();
        List<PendingLink> waiting = new ArrayList<>();
        for (PendingLink link : pending) {
            if (link.request.newGroup() != null) {
                failOnOutage(List.of(link), () -> makeGroup(link, waiting, sent));
            }
            if (link.outcome == null) {
                waiting.add(link);
            }
        }
        insertAll(waiting, sent);
        cache.awaitVisible(sent);
        List<CreateResult> outcomes =
                pending.stream().map(link -> requireNonNull(link.outcome)).toList();
        for (CreateResult outcome : outcomes) {
            String name = outcome instanceof CreateResult.Done done
                    ? done.how().name().toLowerCase(Locale.ROOT)
                    : "failed";
            meters.counter("link.creates", "outcome", name).increment();
        }
        return outcomes;
    }

    /** Runs rounds until no link is left waiting. */
    private void insertAll(List<PendingLink> waiting, List<CompletableFuture<Boolean>> sent) {
        while (!waiting.isEmpty()) {
            Instant now = clock.instant();
            waiting.forEach(link -> failOnOutage(List.of(link), () -> nextCandidate(link, now)));
            List<PendingLink> caseless = ignoringCase(waiting);
            failOnOutage(caseless, () -> {
                aliases.claim(keys(caseless), sent);
                respell(caseless, now);
            });
            waiting.removeIf(link -> link.outcome != null);
            servers.split(waiting, link -> link.candidate().key())
                    .forEach((server, some) -> failOnOutage(some, () -> insert(server, some, now, sent)));
            waiting.removeIf(link -> link.outcome != null);
        }
    }

    /** Makes the link's group, unless the link would be refused. The links ahead go first, as they may take its code or room. */
    private void makeGroup(PendingLink link, List<PendingLink> ahead, List<CompletableFuture<Boolean>> sent) {
        NewLink request = link.request;
        if (newGroups.couldBeLeftEmpty(request)) {
            insertAll(ahead, sent);
            CreateResult expected = request.code().custom() == null
                    ? null
                    : dryRun(List.of(request)).get(0);
            link.outcome = expected instanceof CreateResult.Failed ? expected : newGroups.overQuota(request);
        }
        if (link.outcome == null) {
            link.request = newGroups.make(request);
        }
    }

    /** What {@link #createAll} would answer to each request alone. No link is written. */
    public List<CreateResult> dryRun(List<NewLink> requests) {
        List<PendingLink> pending = requests.stream().map(PendingLink::new).toList();
        List<PendingLink> waiting = new ArrayList<>(pending);
        Instant now = clock.instant();
        while (!waiting.isEmpty()) {
            waiting.forEach(link -> nextCandidate(link, now));
            waiting.removeIf(link -> link.outcome != null);
            respell(ignoringCase(waiting), now);
            withExistingLinks(
                    waiting,
                    (link, existing) -> link.outcome = existing == null
                            ? new CreateResult.Done(CreateResult.How.CREATED, link.candidate())
                            : resolveCollision(link, existing, now));
            waiting.removeIf(link -> link.outcome != null);
        }
        return pending.stream().map(link -> requireNonNull(link.outcome)).toList();
    }

    /** A generated code is skipped if its server is down, unless a retry would have to find it again. */
    private void nextCandidate(PendingLink link, Instant now) {
        NewLink request = link.request;
        boolean skippedDownServer = false;
        for (; link.attempt < CodeCandidates.MAX_ATTEMPTS; link.attempt++) {
            ShortCode code = codes.candidate(
                    request.code(),
                    () -> hashInput(request),
                    request.requestId().bytes(),
                    link.attempt);
            if (code == null) {
                continue;
            }
            if (request.code().custom() != null
                    || request.resumable()
                    || servers.of(code.shard()).up()) {
                link.candidate = candidate(request, new LinkKey(request.domainId(), code), now);
                return;
            }
            skippedDownServer = true;
        }
        link.outcome = new CreateResult.Failed(
                skippedDownServer
                        ? ApiException.unavailable()
                        : new ApiException(ErrorType.CONFLICT, Message.of("link.codes-exhausted")));
    }

    private List<PendingLink> ignoringCase(List<PendingLink> waiting) {
        return waiting.stream()
                .filter(link -> link.outcome == null
                        && domains.byId(link.request.domainId()).options().ignoreCase())
                .toList();
    }

    /** A code that is held in another case takes that spelling, so that it collides as any taken code does. */
    private void respell(List<PendingLink> caseless, Instant now) {
        Map<LinkKey, LinkKey> holders = aliases.holders(keys(caseless));
        for (PendingLink link : caseless) {
            LinkKey key = link.candidate().key();
            link.candidate = candidate(link.request, holders.getOrDefault(key, key), now);
        }
    }

    private static List<LinkKey> keys(List<PendingLink> pending) {
        return pending.stream().map(link -> link.candidate().key()).toList();
    }

    private Link candidate(NewLink request, LinkKey key, Instant now) {
        return new Link(
                key,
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
    }

    private void insert(Server server, List<PendingLink> pending, Instant now, List<CompletableFuture<Boolean>> sent) {
        Map<LinkKey, PendingLink> firstByKey = new LinkedHashMap<>();
        pending.forEach(link -> firstByKey.putIfAbsent(link.candidate().key(), link));
        QuotaGate.Result result = quotaGate.insert(
                server, firstByKey.values().stream().map(PendingLink::candidate).toList());
        List<Change> changes = result.changes();
        Map<LinkKey, Link> existingLinks = new HashMap<>();
        for (Change change : changes) {
            PendingLink winner = requireNonNull(firstByKey.remove(change.key()));
            winner.outcome = new CreateResult.Done(CreateResult.How.CREATED, winner.candidate());
            existingLinks.put(change.key(), winner.candidate());
        }
        if (!changes.isEmpty()) {
            sent.add(cache.send(
                    changes, key -> requireNonNull(existingLinks.get(key)).entry(lifecycle)));
        }
        Set<LinkKey> found = new HashSet<>();
        withExistingLinks(pending.stream().filter(link -> link.outcome == null).toList(), (link, existing) -> {
            LinkKey key = link.candidate().key();
            if (existing == null && result.heldBack().containsKey(key)) {
                link.outcome = requireNonNull(result.heldBack().get(key))
                        .map(CreateResult.Failed::new)
                        .orElse(null);
            } else {
                link.outcome = resolveCollision(link, existing, now);
                if (link.outcome instanceof CreateResult.Done && firstByKey.containsKey(key)) {
                    found.add(key);
                }
            }
        });
        if (!found.isEmpty()) {
            sent.add(cache.resend(found));
        }
    }

    /** Pairs each pending link with the stored link that has its code, if any. Those can be large, so they are read in batches. */
    private void withExistingLinks(List<PendingLink> pending, BiConsumer<PendingLink, @Nullable Link> each) {
        Iterator<PendingLink> next = pending.iterator();
        for (List<LinkKey> batch : reader.batches(keys(pending))) {
            Map<LinkKey, Link> existingLinks = reader.findAll(batch);
            batch.forEach(key -> each.accept(next.next(), existingLinks.get(key)));
        }
    }

    /** Null if the link must try its next code. */
    private @Nullable CreateResult resolveCollision(PendingLink link, @Nullable Link existing, Instant now) {
        NewLink request = link.request;
        if (existing != null && existing.requestId().equals(request.requestId())) {
            return new CreateResult.Done(CreateResult.How.RESUMED, existing);
        }
        if (request.code().custom() != null) {
            return new CreateResult.Failed(new ApiException(
                    ErrorType.CODE_TAKEN,
                    Message.of("link.code-taken", request.code().custom()),
                    List.of(new Problem.FieldError("code", Message.of("input.taken")))));
        }
        if (existing != null
                && request.code().reuse()
                && existing.workspaceId() == request.workspaceId()
                && existing.status(now, domains.directory()) == link.candidate().status(now)
                && existing.options().equals(withDefaultExpiry(request, existing.createdAt()))) {
            return new CreateResult.Done(CreateResult.How.REUSED, existing);
        }
        collisions.increment();
        link.attempt++;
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
    private static byte[] hashInput(NewLink request) {
        LinkOptions options = request.options().with(draft -> draft.passwordHash = null);
        return Json.write(List.of(request.workspaceId(), request.domainId(), options));
    }

    /** One dead server fails only the links that fall on it. */
    private static void failOnOutage(List<PendingLink> pending, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            if (!Outages.isOutage(e)) {
                throw e;
            }
            pending.stream()
                    .filter(link -> link.outcome == null)
                    .forEach(link -> link.outcome = new CreateResult.Failed(ApiException.unavailable()));
        }
    }
}
