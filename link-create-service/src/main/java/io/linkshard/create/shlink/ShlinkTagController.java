package io.linkshard.create.shlink;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.bulk.BulkEditView;
import io.linkshard.create.link.bulk.BulkEdits;
import io.linkshard.create.link.bulk.TagEdits;
import io.linkshard.create.link.search.Breakdown;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.Tags;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
@RequestMapping(path = ShlinkServerController.REST + "/tags", produces = MediaType.APPLICATION_JSON_VALUE)
class ShlinkTagController {
    /** Shlink's clients expect a tag to have changed when they get the answer, and here that is a bulk edit. */
    private static final Duration WAIT = Duration.ofSeconds(20);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int MAX_DELETED = 20;

    private final Tags tags;
    private final TagEdits tagEdits;
    private final BulkEdits bulkEdits;
    private final LinkFilters filters;
    private final LinkCounter counter;
    private final ShlinkVisits visits;

    record TagStats(String tag, long shortUrlsCount, ShlinkShortUrl.VisitsSummary visitsSummary) {}

    record Renaming(@NotNull String oldName, @NotNull String newName) {}

    ShlinkTagController(
            Tags tags,
            TagEdits tagEdits,
            BulkEdits bulkEdits,
            LinkFilters filters,
            LinkCounter counter,
            ShlinkVisits visits) {
        this.tags = tags;
        this.tagEdits = tagEdits;
        this.bulkEdits = bulkEdits;
        this.filters = filters;
        this.counter = counter;
        this.visits = visits;
    }

    @GetMapping
    Map<String, Object> list(Caller caller, HttpServletRequest request) {
        Page<Tags.Tag> all = tags.list(caller.workspaceId(), null, LinkCounter.MAX_ROWS);
        if (all.nextCursor() != null) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("shlink.too-many-tags", LinkCounter.MAX_ROWS));
        }
        return listing(
                all.items().stream().map(Tags.Tag::name),
                Function.identity(),
                Map.of("tag", Comparator.<String>naturalOrder()),
                new ShlinkQuery(request));
    }

    @GetMapping("/stats")
    Map<String, Object> stats(Caller caller, HttpServletRequest request) {
        Stream<TagStats> stats = counter.report(LinkFilter.all(caller.workspaceId()), Breakdown.TAG).rows().stream()
                .filter(row -> row.value() != null)
                .map(row -> new TagStats(
                        requireNonNull(row.value()), row.links(), ShlinkShortUrl.VisitsSummary.ofPeople(row.clicks())));
        Comparator<TagStats> byVisits =
                Comparator.comparingLong(tag -> tag.visitsSummary().total());
        return listing(
                stats.sorted(Comparator.comparing(TagStats::tag)),
                TagStats::tag,
                Map.of(
                        "tag",
                        Comparator.comparing(TagStats::tag),
                        "shortUrlsCount",
                        Comparator.comparingLong(TagStats::shortUrlsCount),
                        "visits",
                        byVisits,
                        "nonBotVisits",
                        byVisits),
                new ShlinkQuery(request));
    }

    @GetMapping("/{tag}/visits")
    Map<String, Object> visits(Caller caller, @PathVariable String tag, HttpServletRequest request) {
        requireTag(caller, tag);
        ShlinkQuery query = new ShlinkQuery(request);
        return Map.of("visits", visits.ofWorkspace(caller, tag, query.text("domain"), query));
    }

    @PutMapping
    ResponseEntity<Void> rename(Caller caller, Input<Renaming> body) {
        caller.require(Role.EDITOR);
        Renaming names = body.valid();
        requireTag(caller, names.oldName());
        if (names.oldName().equals(names.newName())) {
            return ResponseEntity.noContent().build();
        }
        if (exists(caller, names.newName())) {
            throw new ShlinkException(409, "tag-conflict", "Tag conflict", Message.of("shlink.tag-exists"))
                    .with("oldName", names.oldName())
                    .with("newName", names.newName());
        }
        return whenDone(
                caller,
                List.of(tagEdits.rename(caller, names.oldName(), Input.of(new TagEdits.TagName(names.newName())))));
    }

    @DeleteMapping
    ResponseEntity<Void> delete(Caller caller, HttpServletRequest request) {
        caller.require(Role.EDITOR);
        List<String> names = new ShlinkQuery(request).list("tags");
        if (names.size() > MAX_DELETED) {
            throw ApiException.invalid("tags", Message.of("shlink.too-many-deleted", MAX_DELETED));
        }
        List<String> existing =
                names.stream().filter(tag -> exists(caller, tag)).toList();
        return whenDone(
                caller,
                existing.stream().map(tag -> tagEdits.delete(caller, tag)).toList());
    }

    private static <T> Map<String, Object> listing(
            Stream<T> all, Function<T, String> name, Map<String, Comparator<T>> orders, ShlinkQuery query) {
        String orderBy = requireNonNullElse(query.text("orderBy"), "tag");
        Comparator<T> order = orders.get(orderBy.replaceFirst("-(ASC|DESC)$", ""));
        if (order == null) {
            throw ApiException.invalid(
                    "orderBy", Message.of("input.one-of", String.join(", ", new TreeSet<>(orders.keySet()))));
        }
        String term = requireNonNullElse(query.text("searchTerm"), "").toLowerCase(Locale.ROOT);
        List<T> found = all.filter(
                        tag -> name.apply(tag).toLowerCase(Locale.ROOT).contains(term))
                .sorted(orderBy.endsWith("-DESC") ? order.reversed() : order)
                .toList();
        return Map.of("tags", query.page(ShlinkQuery.ALL).cutFrom(found));
    }

    private void requireTag(Caller caller, String tag) {
        if (!exists(caller, tag)) {
            throw new ShlinkException(404, "tag-not-found", "Tag not found", Message.of("bulk.no-such-tag"))
                    .with("tag", tag);
        }
    }

    private boolean exists(Caller caller, String tag) {
        return !tag.isBlank()
                && counter.count(filters.of(caller.workspaceId(), Map.of("tag", tag)))
                                .links()
                        > 0;
    }

    /** 202 if an edit is still running when the wait is over. */
    private ResponseEntity<Void> whenDone(Caller caller, List<BulkEditView> started) {
        long deadline = System.nanoTime() + WAIT.toNanos();
        for (BulkEditView first : started) {
            BulkEditView edit = first;
            while (edit.finishedAt() == null) {
                if (System.nanoTime() - deadline > 0) {
                    return ResponseEntity.accepted().build();
                }
                LockSupport.parkNanos(POLL_INTERVAL.toNanos());
                edit = bulkEdits.get(caller, edit.id());
            }
            if (edit.failed() > 0 || !edit.state().equals("done")) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("shlink.tag-edit-incomplete", edit.id()));
            }
        }
        return ResponseEntity.noContent().build();
    }
}
