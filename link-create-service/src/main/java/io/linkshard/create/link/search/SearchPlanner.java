package io.linkshard.create.link.search;

import io.linkshard.common.code.Shards;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.store.IndexTerm;
import io.linkshard.create.link.store.LinkIndexStore;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns a filter into SQL conditions, and picks the index that gets to its links with the least reading. */
@Component
final class SearchPlanner {
    /** An index's size is sampled only so far. */
    private static final int SAMPLE = 3_000;
    /** The default group stands for every deleted group too, and many more ranges would make a statement too long. */
    private static final int MAX_RANGES = 10;

    private final LinkSearchStore store;
    private final LinkIndexStore index;
    private final Domains domains;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    SearchPlanner(
            LinkSearchStore store, LinkIndexStore index, Domains domains, LifecycleSettings lifecycle, Clock clock) {
        this.store = store;
        this.index = index;
        this.domains = domains;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    LinkConditions conditions(LinkFilter filter) {
        boolean indexed = !termScans(filter).isEmpty() && index.backlog() == 0;
        return new LinkConditions(filter, clock.instant(), lifecycle.retention(), domains.directory(), indexed);
    }

    /** A sum reads all of its links once, in any order. */
    IndexScan forSum(LinkConditions conditions) {
        return cheapest(conditions, LinkOrder.Sort.CREATED_AT, (scan, size) -> size);
    }

    /**
     * An index that is not in the list's order has to be read whole for every page, which still pays if it is small. Costs
     * are the worst case, since a campaign's links lie together and may be the last that another index comes to.
     */
    IndexScan forPage(LinkConditions conditions, LinkOrder.Sort sort, int limit) {
        return cheapest(conditions, sort, (scan, size) -> {
            if (scan.order() == sort) {
                return size < SAMPLE ? size : 10L * SAMPLE;
            }
            long pages = limit < LinkSearch.WALK_STEP ? 1 : size * Shards.COUNT / limit + 1;
            return size < SAMPLE ? size * pages : Long.MAX_VALUE;
        });
    }

    private IndexScan cheapest(
            LinkConditions conditions, LinkOrder.Sort sort, ToLongBiFunction<IndexScan, Long> costOfSize) {
        LinkFilter filter = conditions.filter;
        if (filter.url() != null) {
            return IndexScan.byUrl(filter.workspaceId(), filter.url());
        }
        List<IndexScan> scans = new ArrayList<>(conditions.indexed ? termScans(filter) : List.of());
        if (filter.externalId() != null && conditions.indexed) {
            return scans.get(0);
        }
        boolean byTime = sort == LinkOrder.Sort.CREATED_AT;
        if (scans.isEmpty() && byTime) {
            scans.add(IndexScan.byTime(filter.workspaceId()));
        }
        if (!byTime || filter.minClicks() > 0) {
            scans.add(IndexScan.byClicks(
                    filter.workspaceId(), byTime ? LinkOrder.Sort.CLICKS : sort, Math.max(1, filter.minClicks())));
        }
        if (scans.size() == 1) {
            return scans.get(0);
        }
        List<Long> costs = scans.stream()
                .map(scan -> costOfSize.applyAsLong(scan, store.sample(scan, conditions, SAMPLE)))
                .toList();
        return scans.get(costs.indexOf(Collections.min(costs)));
    }

    /** The external id comes first. The index holds a deleted link under no other term. */
    private static List<IndexScan> termScans(LinkFilter filter) {
        Stream<List<IndexTerm>> terms = filter.status() == LinkStatus.DELETED
                ? Stream.of(List.of(IndexTerm.DELETED))
                : Stream.of(
                        Stream.ofNullable(filter.externalId())
                                .map(IndexTerm::externalId)
                                .toList(),
                        Stream.ofNullable(filter.importId())
                                .map(IndexTerm::ofImport)
                                .toList(),
                        Stream.ofNullable(filter.tag()).map(IndexTerm::tag).toList(),
                        Stream.ofNullable(filter.groupIds())
                                .flatMap(Set::stream)
                                .map(IndexTerm::group)
                                .toList());
        return terms.filter(some -> !some.isEmpty() && some.size() <= MAX_RANGES)
                .map(some -> IndexScan.byTerms(filter.workspaceId(), some))
                .toList();
    }
}
