package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.Subjects;
import io.linkshard.create.analytics.store.Tally;
import io.linkshard.create.analytics.store.TallyStore;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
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

    private final Servers servers;
    private final Groups groups;
    private final TopLinkRanker topLinks;

    StatsReporter(Servers servers, Groups groups, TopLinkRanker topLinks) {
        this.servers = servers;
        this.groups = groups;
        this.topLinks = topLinks;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Stats ofLink(Link link, StatsQuery query) {
        int shard = link.key().shard();
        long countedUntil = countedUntil(servers.of(shard), " WHERE shard = " + shard);
        return report(TallyStore.ofLink(servers, link.key()), query, countedUntil, tally -> null);
    }

    /** The caller's workspace, or one of its groups or tags. */
    public Stats ofWorkspace(Caller caller, @Nullable String group, @Nullable String tag, StatsQuery query) {
        List<String> subjects = subjects(caller.workspaceId(), group, tag);
        long countedUntil = servers.all().stream()
                .filter(server -> !server.shards().isEmpty())
                .mapToLong(server -> countedUntil(server, ""))
                .min()
                .orElseThrow();
        return report(
                TallyStore.ofRollups(servers, subjects),
                query,
                countedUntil,
                tally -> topLinks.of(caller.workspaceId(), tally.links(), query));
    }

    private List<String> subjects(long workspace, @Nullable String group, @Nullable String tag) {
        if (tag != null && !tag.isEmpty()) {
            if (!ReportParameterParser.absent(group)) {
                throw ApiException.invalid("tag", Message.of("analytics.tag-with-group"));
            }
            return List.of(Subjects.tag(workspace, label("tag", tag)));
        }
        if (group == null || group.isEmpty()) {
            return List.of(Subjects.workspace(workspace));
        }
        Set<Long> ids = groups.idsOf(workspace, label("group", group));
        if (ids.isEmpty() && !group.equals(Group.DEFAULT)) {
            throw ApiException.notFound(Message.of("group.no-such-group"));
        }
        return ids.stream().map(id -> Subjects.group(workspace, id)).toList();
    }

    private static String label(String parameter, String typed) {
        try {
            return Labels.of(typed, Group.MAX_NAME);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(parameter, InvalidValueException.reasonOf(e));
        }
    }

    /** Read before the sums, so that it never promises more than they hold. */
    private static long countedUntil(Server server, String where) {
        return requireNonNullElse(
                server.jdbc().queryForObject("SELECT MIN(counted_until) FROM click_progress" + where, Long.class), 0L);
    }

    private interface Ranking {
        @Nullable
        List<Stats.TopLink> of(Tally tally);
    }

    private static Stats report(TallyStore reader, StatsQuery query, long countedUntil, Ranking ranking) {
        List<Instant> starts = query.bucketStarts();
        Tally tally = reader.read(query.firstQuarter(), query.endQuarter());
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
                countedUntil > 0 ? Instant.ofEpochMilli(countedUntil) : null,
                series(reader, tally, query, starts),
                breakdowns,
                ranking.of(tally));
    }

    private static List<Stats.Bucket> series(TallyStore reader, Tally tally, StatsQuery query, List<Instant> starts) {
        int[] firsts = starts.stream()
                .mapToInt(start -> QuarterHours.of(start.toEpochMilli()))
                .toArray();
        IntUnaryOperator bucketOf = quarter -> {
            int found = Arrays.binarySearch(firsts, quarter);
            return found >= 0 ? found : Math.max(0, -found - 2);
        };
        long[] clicks = new long[firsts.length];
        tally.forEachQuarter((quarter, count) -> clicks[bucketOf.applyAsInt(quarter)] += count);
        long[] visitors = query.seriesVisitors()
                ? reader.visitors(query.firstQuarter(), query.endQuarter(), firsts.length, bucketOf)
                : null;
        return IntStream.range(0, firsts.length)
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
