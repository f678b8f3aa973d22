package io.linkshard.create.analytics.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.Tally;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.analytics.store.TallyStore;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes reports. One that needs a MySQL server which is down fails as "unavailable", and is never partial. */
@Component
public final class StatsReporter {
    private static final String OTHER = "other";

    private final TallyStore tallies;
    private final ClickProgressStore progress;
    private final Groups groups;
    private final TopLinkRanker topLinks;

    StatsReporter(TallyStore tallies, ClickProgressStore progress, Groups groups, TopLinkRanker topLinks) {
        this.tallies = tallies;
        this.progress = progress;
        this.groups = groups;
        this.topLinks = topLinks;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Stats ofLink(Link link, StatsQuery query) {
        return report(TallyScope.ofLink(link.key()), query, tally -> null);
    }

    /** The caller's workspace, or one of its groups or tags. */
    public Stats ofWorkspace(Caller caller, @Nullable String group, @Nullable String tag, StatsQuery query) {
        long workspace = caller.workspaceId();
        return report(scope(workspace, group, tag), query, tally -> topLinks.rank(workspace, tally.links(), query));
    }

    private TallyScope scope(long workspace, @Nullable String group, @Nullable String tag) {
        if (tag != null && !tag.isEmpty()) {
            if (group != null && !group.isEmpty()) {
                throw ApiException.invalid("tag", Message.of("analytics.tag-with-group"));
            }
            return TallyScope.ofTag(workspace, label("tag", tag));
        }
        if (group == null || group.isEmpty()) {
            return TallyScope.ofWorkspace(workspace);
        }
        Set<Long> ids = groups.idsOf(workspace, label("group", group));
        if (ids.isEmpty() && !group.equals(Group.DEFAULT)) {
            throw ApiException.notFound(Message.of("group.no-such-group"));
        }
        return TallyScope.ofGroups(workspace, ids);
    }

    private static String label(String parameter, String typed) {
        try {
            return Labels.of(typed, Group.MAX_NAME);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(parameter, InvalidValueException.reasonOf(e));
        }
    }

    private interface Ranking {
        @Nullable
        List<Stats.TopLink> of(Tally tally);
    }

    private Stats report(TallyScope scope, StatsQuery query, Ranking ranking) {
        List<Instant> starts = query.bucketStarts();
        // Read before the sums, so that it never promises more than they hold.
        Instant countedUntil = progress.countedUntil(scope);
        Tally tally = tallies.sum(scope, query.firstQuarter(), query.endQuarter());
        Map<String, List<Stats.Share>> breakdowns = new LinkedHashMap<>();
        Dimension.ALL.forEach(dimension -> breakdowns.put(dimension.label(), breakdown(tally, dimension, query.top())));
        return new Stats(
                query.from(),
                query.to(),
                query.interval().name().toLowerCase(Locale.ROOT),
                query.zone().getId(),
                tally.clicks(),
                tally.botClicks(),
                tally.lateVisits(),
                tally.visitors(),
                countedUntil,
                series(scope, tally, query, starts),
                breakdowns,
                ranking.of(tally));
    }

    private List<Stats.Bucket> series(TallyScope scope, Tally tally, StatsQuery query, List<Instant> starts) {
        int[] firstQuarters = starts.stream()
                .mapToInt(start -> QuarterHours.of(start.toEpochMilli()))
                .toArray();
        IntUnaryOperator bucketOf = quarter -> {
            int found = Arrays.binarySearch(firstQuarters, quarter);
            return found >= 0 ? found : Math.max(0, -found - 2);
        };
        long[] clicks = new long[firstQuarters.length];
        tally.forEachQuarter((quarter, count) -> clicks[bucketOf.applyAsInt(quarter)] += count);
        long[] visitors = query.seriesVisitors()
                ? tallies.visitorsByBucket(
                        scope, query.firstQuarter(), query.endQuarter(), firstQuarters.length, bucketOf)
                : null;
        return IntStream.range(0, firstQuarters.length)
                .mapToObj(i -> new Stats.Bucket(
                        starts.get(i),
                        clicks[i],
                        visitors == null ? null : Long.valueOf(Math.min(clicks[i], visitors[i]))))
                .toList();
    }

    /** A referrer may really be called "direct" or "other"; it is then added to the entry of that name. */
    private static List<Stats.Share> breakdown(Tally tally, Dimension dimension, int top) {
        Map<String, Long> shares = new LinkedHashMap<>();
        tally.breakdown(dimension)
                .top(top)
                .forEach(count -> shares.merge(dimension.show(count.value()), count.clicks(), Long::sum));
        shares.remove(OTHER);
        long rest = tally.clicks()
                - shares.values().stream().mapToLong(Long::longValue).sum();
        if (rest > 0) {
            shares.put(OTHER, rest);
        }
        return shares.entrySet().stream()
                .map(share -> new Stats.Share(share.getKey(), share.getValue()))
                .toList();
    }
}
