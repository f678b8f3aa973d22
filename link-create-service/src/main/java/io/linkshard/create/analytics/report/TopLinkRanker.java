package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.Subjects;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.analytics.store.TallyStore;
import io.linkshard.create.analytics.store.ValueCounts;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.shortdomain.Domains;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ranks a rollup's links. If the rollup's counts are not exact, it only gives the candidates, and their own tallies decide. */
@Component
final class TopLinkRanker {
    /** So few that their links take 2.5 MB at most, and can be read at once. */
    private static final int SHOWN = 10;

    private static final int CANDIDATES = 30;

    private final TallyStore tallies;
    private final LinkReader links;
    private final Domains domains;

    TopLinkRanker(TallyStore tallies, LinkReader links, Domains domains) {
        this.tallies = tallies;
        this.links = links;
        this.domains = domains;
    }

    List<Stats.TopLink> rank(long workspaceId, ValueCounts counts, StatsQuery query) {
        Map<LinkKey, Long> clicks = new HashMap<>();
        for (ValueCounts.Count count : counts.top(counts.exact() ? SHOWN : CANDIDATES)) {
            LinkKey key = Subjects.parseLink(count.value());
            clicks.put(key, counts.exact() ? count.clicks() : recount(key, query));
        }
        List<Map.Entry<LinkKey, Long>> best = clicks.entrySet().stream()
                .sorted(Map.Entry.<LinkKey, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(SHOWN)
                .toList();
        Map<LinkKey, Link> found =
                new HashMap<>(links.findAll(best.stream().map(Map.Entry::getKey).toList()));
        found.values().removeIf(link -> link.workspaceId() != workspaceId || !links.exists(link));
        return best.stream()
                .map(entry -> describe(entry.getKey(), found.get(entry.getKey()), entry.getValue()))
                .toList();
    }

    private long recount(LinkKey key, StatsQuery query) {
        return tallies.sum(TallyScope.ofLink(key), query.firstQuarter(), query.endQuarter())
                .clicks();
    }

    private Stats.TopLink describe(LinkKey key, @Nullable Link link, long clicks) {
        return new Stats.TopLink(
                key.code().value(),
                domains.byId(key.domainId()).host(),
                domains.shortUrl(key),
                link == null ? null : link.options().url(),
                link == null ? null : link.options().title(),
                clicks);
    }
}
