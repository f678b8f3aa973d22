package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.shortdomain.ShortDomain;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes the links of one batch of rows. It is safe to repeat: each link's request id follows from the import's seed and
 * the row's place, so a batch that was cut short, or a whole file that comes again, meets its own links and makes no
 * others.
 */
@Component
final class BatchImporter {
    private static final int MAX_ERROR_LENGTH = 1_000;

    private final LinkRequests requests;
    private final LinkCreator creator;
    private final LinkReader reader;
    private final Domains domains;
    private final PoolBlockStore poolBlocks;
    private final DryRun dryRun;
    private final Clock clock;

    BatchImporter(
            LinkRequests requests,
            LinkCreator creator,
            LinkReader reader,
            Domains domains,
            PoolBlockStore poolBlocks,
            DryRun dryRun,
            Clock clock) {
        this.clock = clock;
        this.requests = requests;
        this.creator = creator;
        this.reader = reader;
        this.domains = domains;
        this.poolBlocks = poolBlocks;
        this.dryRun = dryRun;
    }

    /** Gathers what becomes of one row's links. */
    private static final class RowProgress {
        final Set<String> shortUrls = new LinkedHashSet<>();
        final Set<Message> errors = new LinkedHashSet<>();
        int created;
        int existing;

        RowResult result(SheetRow row) {
            Message error = errors.stream()
                    .reduce((first, second) -> Message.of("imports.two-errors", first, second))
                    .map(all -> all.english().length() <= MAX_ERROR_LENGTH
                            ? all
                            : Message.verbatim(Text.abbreviate(all.english(), MAX_ERROR_LENGTH)))
                    .orElse(null);
            return new RowResult(row.number(), created, existing, List.copyOf(shortUrls), error);
        }
    }

    /** A result for each row. An error that no row has caused, such as an outage, is thrown. */
    List<RowResult> run(Import job, List<SheetRow> rows) {
        RowReader rowReader = new RowReader(job.plan());
        var newLink = requests.forBatch(job.workspaceId(), job.origin(), job.dryRun());
        PoolBlockStore.Numbers numbers = poolBlocks.numbers(job);
        List<RowProgress> progressOfRows = new ArrayList<>();
        List<NewLink> requested = new ArrayList<>();
        List<RowProgress> progressOfLinks = new ArrayList<>();
        for (SheetRow row : rows) {
            int index = job.nextRow() + progressOfRows.size();
            RowProgress progress = new RowProgress();
            progressOfRows.add(progress);
            List<RowLink> links = new ArrayList<>();
            catchingRowErrors(progress, () -> links.addAll(rowReader.read(row)));
            for (int i = 0; i < links.size(); i++) {
                RowLink link = links.get(i);
                RequestId id = job.seed().item((long) index * RowReader.MAX_LINKS + i);
                catchingRowErrors(progress, () -> {
                    NewLink request = request(job, link, newLink);
                    CodeRequest code = request.code();
                    requested.add(
                            request.resumable(id, code.wantsPoolNumber() ? numbers.of(index, code.length()) : null));
                    progressOfLinks.add(progress);
                });
            }
        }
        List<CreateResult> results = withEqualLinks(requested, create(job, requested));
        for (int i = 0; i < requested.size(); i++) {
            RowProgress progress = progressOfLinks.get(i);
            CreateResult result = results.get(i);
            catchingRowErrors(progress, () -> count(job, result.orThrow(), progress));
        }
        return IntStream.range(0, rows.size())
                .mapToObj(i -> progressOfRows.get(i).result(rows.get(i)))
                .toList();
    }

    /** Whether links that used to be on this host can stay there. */
    Optional<ShortDomain> ownDomain(long workspaceId, @Nullable String host) {
        return host == null || host.isEmpty()
                ? Optional.empty()
                : domains.byHost(host).filter(domain -> domain.takesLinksOf(workspaceId));
    }

    private NewLink request(Import job, RowLink link, Function<Input<LinkInput>, NewLink> newLink) {
        ObjectNode body = link.body();
        ownDomain(job.workspaceId(), link.host())
                .filter(own -> own.id() != LinkKey.DEFAULT_DOMAIN || !body.has("domain"))
                .ifPresent(own -> body.put("domain", own.host()));
        String hash = link.passwordHash();
        if (hash != null && !body.has("strategy")) {
            body.put("strategy", "random");
        }
        NewLink request = newLink.apply(Input.ofJson(body, LinkInput.class));
        LinkOptions options = hash == null
                ? request.options()
                : request.options().with(draft -> draft.passwordHash = hash).checked();
        // A column such as Date may lie ahead, and a link from the future would head every list until then.
        Instant createdAt =
                link.createdAt() != null && link.createdAt().isBefore(job.createdAt()) ? link.createdAt() : null;
        return request.imported(options, createdAt, link.clicks(), link.usedClicks());
    }

    /** A link that would already have expired is not made. It is only looked for, since this batch may have run before. */
    private List<CreateResult> create(Import job, List<NewLink> requests) {
        Instant now = clock.instant();
        Map<Boolean, List<NewLink>> byExpired =
                requests.stream().collect(Collectors.partitioningBy(request -> expiresTooEarly(job, request, now)));
        List<NewLink> live = requireNonNull(byExpired.get(false));
        Iterator<CreateResult> made =
                (job.dryRun() ? dryRun.predict(job.id(), live) : creator.createAll(live)).iterator();
        Iterator<CreateResult> found =
                creator.dryRun(requireNonNull(byExpired.get(true))).iterator();
        return requests.stream()
                .map(request ->
                        expiresTooEarly(job, request, now) ? onlyIfMadeBefore(request, found.next()) : made.next())
                .toList();
    }

    private static boolean expiresTooEarly(Import job, NewLink request, Instant now) {
        return ImportRules.refusesExpiry(
                job.plan(), request.options(), request.code().custom() != null, now);
    }

    private static CreateResult onlyIfMadeBefore(NewLink request, CreateResult found) {
        return found instanceof CreateResult.Done done && done.how() != CreateResult.How.RESUMED
                ? new CreateResult.Failed(ApiException.invalid(
                        "expiresAt",
                        Message.of("imports.expiry-passed", request.options().expiresAt())))
                : found;
    }

    /** A code that is taken by an equal link of the same workspace counts as existing, and not as an error. */
    private List<CreateResult> withEqualLinks(List<NewLink> requests, List<CreateResult> results) {
        Map<LinkKey, List<Integer>> taken = new LinkedHashMap<>();
        for (int i = 0; i < requests.size(); i++) {
            int index = i;
            takenKey(requests.get(i), results.get(i))
                    .ifPresent(key -> taken.computeIfAbsent(key, first -> new ArrayList<>())
                            .add(index));
        }
        List<CreateResult> resolved = new ArrayList<>(results);
        for (List<LinkKey> keys : reader.batches(List.copyOf(taken.keySet()))) {
            reader.findAll(keys).forEach((key, holder) -> {
                for (int index : requireNonNull(taken.get(key))) {
                    NewLink request = requests.get(index);
                    if (isEqualLink(holder, request)) {
                        // The holder's own options can be large, and a batch can meet thousands.
                        resolved.set(
                                index,
                                new CreateResult.Done(CreateResult.How.REUSED, holder.edited(request.options())));
                    }
                }
            });
        }
        return resolved;
    }

    private boolean isEqualLink(Link holder, NewLink request) {
        return holder.workspaceId() == request.workspaceId()
                && reader.exists(holder)
                && ImportRules.canStandFor(holder.options(), request.options());
    }

    private static Optional<LinkKey> takenKey(NewLink request, CreateResult result) {
        return result instanceof CreateResult.Failed failed && failed.error().type() == ErrorType.CODE_TAKEN
                ? Optional.ofNullable(request.code().custom()).map(code -> new LinkKey(request.domainId(), code))
                : Optional.empty();
    }

    private void count(Import job, CreateResult.Done done, RowProgress progress) {
        Link link = done.link();
        boolean made = done.how() == CreateResult.How.CREATED
                || (done.how() == CreateResult.How.RESUMED && wasMadeBy(job, link));
        if (!made && link.deletedAt() != null) {
            progress.errors.add(Message.of("imports.link-deleted", link.key().code()));
            return;
        }
        progress.created += made ? 1 : 0;
        progress.existing += made ? 0 : 1;
        // A dry run must not hand out links that do not work.
        if (!job.dryRun()) {
            progress.shortUrls.add(domains.shortUrl(link.key()));
        }
    }

    /** The imports of one campaign give their links the same id, so there the time tells them apart. */
    private static boolean wasMadeBy(Import job, Link link) {
        return Objects.equals(link.origin().importId(), job.campaign())
                && (job.campaign() == job.id()
                        || (link.version() == 1 && !link.updatedAt().isBefore(job.createdAt())));
    }

    private static void catchingRowErrors(RowProgress progress, Runnable step) {
        try {
            step.run();
        } catch (ApiException e) {
            if (Outages.isOutage(e)) {
                throw e;
            }
            progress.errors.add(e.detail());
        }
    }
}
