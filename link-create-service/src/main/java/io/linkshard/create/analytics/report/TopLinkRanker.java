package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.Subjects;
import io.linkshard.create.analytics.store.TallyStore;
import io.linkshard.create.analytics.store.ValueCounts;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.shortdomain.Domains;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ranks a rollup's links. Where the rollup has folded some, it only nominates, and their own tallies decide. */
@Component
final class TopLinkRanker {
    private static final int SHOWN = 10;
    private static final int NOMINATED = 30;

    private final Servers servers;
    private final LinkReader links;
    private final Domains domains;

    TopLinkRanker(Servers servers, LinkReader links, Domains domains) {
        this.servers = servers;
        this.links = links;
        this.domains = domains;
    }

    List<Stats.TopLink> of(long workspaceId, ValueCounts counts, StatsQuery query) {
        Map<LinkKey, Long> clicks = new HashMap<>();
        for (ValueCounts.Count count : counts.top(counts.exact() ? SHOWN : NOMINATED)) {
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
        return TallyStore.ofLink(servers, key)
                .read(query.firstQuarter(), query.endQuarter())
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
