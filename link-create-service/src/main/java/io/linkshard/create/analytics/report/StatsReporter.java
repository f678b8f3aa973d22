package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickCounts;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.CountQuery;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ValueCounts;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.shortdomain.Domains;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes reports. One that needs a MySQL server which is down fails as "unavailable", and is never partial. */
@Component
public final class StatsReporter {
    static final String OTHER = "other";

    private final ClickReader reader;
    private final ReportScopes scopes;
    private final ClickedLinks links;
    private final Domains domains;
    private final ConversionStore conversions;

    StatsReporter(
            ClickReader reader, ReportScopes scopes, ClickedLinks links, Domains domains, ConversionStore conversions) {
        this.conversions = conversions;
        this.reader = reader;
        this.scopes = scopes;
        this.links = links;
        this.domains = domains;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Stats ofLink(Link link, StatsQuery query) {
        return report(ClickScope.ofLink(link.key()), query, link.options().variants());
    }

    /** The caller's workspace, or those of its clicks that have this group and tag. */
    public Stats ofWorkspace(Caller caller, @Nullable String group, @Nullable String tag, StatsQuery query) {
        return ofWorkspace(caller.workspaceId(), new ReportScope(group, tag, null, null), query);
    }

    public Stats ofWorkspace(long workspaceId, ReportScope scope, StatsQuery query) {
        return report(scopes.resolve(workspaceId, scope), query, List.of());
    }

    private Stats report(ClickScope scope, StatsQuery query, List<Variant> tested) {
        boolean ranked = scope.link() == null;
        CountQuery asked = query.toCountQuery(query.top(), ranked ? query.topLinks() : 0);
        ClickCounts counts = reader.count(scope, asked);
        Map<String, List<Stats.Share>> breakdowns = breakdowns(counts.breakdowns(), counts.clicks());
        ConversionFigures sales = ConversionFigures.read(
                conversions,
                scope,
                query.toClickFilter(),
                breakdowns.getOrDefault(Dimension.VARIANT.label(), List.of()));
        return new Stats(
                query.from(),
                query.to(),
                query.interval().name().toLowerCase(Locale.ROOT),
                query.zone().getId(),
                counts.clicks(),
                counts.botClicks(),
                counts.lateVisits(),
                counts.visitors(),
                counts.countedUntil(),
                series(asked, counts),
                breakdowns,
                ranked ? topLinks(scope.workspaceId(), counts.topLinks()) : null,
                breakdowns(counts.botBreakdowns(), counts.botClicks()),
                counts.completeFrom(),
                query.previous() ? previous(scope, query.before().toCountQuery(0, 0)) : null,
                sales.total().conversions(),
                sales.total().rate(counts.clicks()),
                sales.total().revenue(),
                sales.variants(),
                sales.verdict(tested));
    }

    private Stats.Previous previous(ClickScope scope, CountQuery query) {
        ClickCounts counts = reader.count(scope, query);
        return new Stats.Previous(
                query.from(),
                query.to(),
                counts.clicks(),
                counts.botClicks(),
                counts.lateVisits(),
                counts.visitors(),
                series(query, counts),
                counts.completeFrom());
    }

    private static List<Stats.Bucket> series(CountQuery query, ClickCounts counts) {
        List<Long> visitors = counts.seriesVisitors();
        return IntStream.range(0, counts.series().size())
                .mapToObj(i -> {
                    long clicks = counts.series().get(i);
                    return new Stats.Bucket(
                            query.bucketStarts().get(i),
                            clicks,
                            visitors == null ? null : Long.valueOf(Math.min(clicks, visitors.get(i))));
                })
                .toList();
    }

    private List<Stats.TopLink> topLinks(long workspaceId, List<ClickCounts.LinkClicks> ranked) {
        Map<LinkKey, ClickedLinks.Details> found = links.find(
                workspaceId, ranked.stream().map(ClickCounts.LinkClicks::link).toList());
        found.values().removeIf(ClickedLinks.Details::deleted);
        return ranked.stream()
                .map(entry -> {
                    LinkKey key = entry.link();
                    ClickedLinks.Details link = found.get(key);
                    return new Stats.TopLink(
                            key.code().value(),
                            domains.byId(key.domainId()).host(),
                            domains.shortUrl(key),
                            link == null ? null : link.url(),
                            link == null ? null : link.title(),
                            entry.clicks());
                })
                .toList();
    }

    private static Map<String, List<Stats.Share>> breakdowns(
            Map<Dimension, List<ValueCounts.Count>> counts, long total) {
        Map<String, List<Stats.Share>> breakdowns = new LinkedHashMap<>();
        counts.forEach((dimension, values) -> breakdowns.put(dimension.label(), shares(dimension, values, total)));
        return breakdowns;
    }

    /** A referrer may really be called "direct" or "other"; it is then added to the entry of that name. */
    private static List<Stats.Share> shares(Dimension dimension, List<ValueCounts.Count> counts, long total) {
        Map<String, Long> shares = new LinkedHashMap<>();
        counts.forEach(count -> shares.merge(dimension.show(count.value()), count.clicks(), Long::sum));
        shares.remove(OTHER);
        long rest = total - shares.values().stream().mapToLong(Long::longValue).sum();
        if (rest > 0) {
            shares.put(OTHER, rest);
        }
        return shares.entrySet().stream()
                .map(share -> new Stats.Share(share.getKey(), share.getValue()))
                .toList();
    }
}
