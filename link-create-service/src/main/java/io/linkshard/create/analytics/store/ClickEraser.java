package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.ErasedId;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Erases a person from clicks. Their clicks stay and so does every total, but the clicks lose their network, and values
 * that came from the person's own destinations become {@code erased}.
 */
@Component
public final class ClickEraser {
    /** A campaign's name is no person's even if only one of its recipients clicked, unless it has their id in it. */
    private static final List<Dimension> OF_CAMPAIGN =
            List.of(Dimension.UTM_SOURCE, Dimension.UTM_MEDIUM, Dimension.UTM_CAMPAIGN, Dimension.REFERRER);

    /** These are the person's unless other people's clicks have them too. */
    private static final List<Dimension> OF_DESTINATION =
            List.of(Dimension.VARIANT, Dimension.UTM_TERM, Dimension.UTM_CONTENT);

    private final ClickEraseStore store;
    private final TallyStore tallies;
    private final Clock clock;

    ClickEraser(ClickEraseStore store, TallyStore tallies, Clock clock) {
        this.clock = clock;
        this.store = store;
        this.tallies = tallies;
    }

    public ValueRenaming personalValues(long workspaceId, List<LinkKey> links, ErasedId person) {
        Map<Integer, Set<String>> seen = new HashMap<>();
        links.forEach(link -> store.readValues(
                link,
                (dimension, value) ->
                        seen.computeIfAbsent(dimension, id -> new HashSet<>()).add(value)));
        seen.values().forEach(values -> values.removeAll(Set.of("", ErasedId.PLACEHOLDER)));

        Map<Dimension, Set<String>> personal = new HashMap<>();
        OF_CAMPAIGN.forEach(dimension -> personal.put(dimension, valuesOf(seen, dimension, person::occursIn)));
        if (OF_DESTINATION.stream()
                .anyMatch(dimension ->
                        !seen.getOrDefault(dimension.id(), Set.of()).isEmpty())) {
            Map<Dimension, Map<String, Long>> byOthers = clicksByOthers(workspaceId, links);
            byOthers.forEach((dimension, clicks) -> personal.put(
                    dimension,
                    valuesOf(
                            seen, dimension, value -> person.isNamedIn(value) || clicks.getOrDefault(value, 0L) <= 0)));
        }
        personal.values().removeIf(Set::isEmpty);
        return new ValueRenaming(personal);
    }

    public void eraseFromLog(List<LinkKey> links, ValueRenaming renaming) {
        links.forEach(link -> store.eraseClicks(link, renaming));
    }

    /** Call it last: after a crash, the links' own sums still tell which values are the person's. */
    public void eraseFromSums(long workspaceId, List<LinkKey> links, ValueRenaming renaming) {
        if (!renaming.values().isEmpty()) {
            store.renameInRollups(workspaceId, daysOf(links), renaming);
            links.forEach(link -> store.renameInSums(link, renaming));
        }
    }

    private Map<Dimension, Map<String, Long>> clicksByOthers(long workspaceId, List<LinkKey> links) {
        int end = QuarterHours.dayOf(QuarterHours.of(clock.millis())) + 2 * QuarterHours.PER_DAY;
        Map<Dimension, Map<String, Long>> clicks = new HashMap<>();
        BiConsumer<TallyScope, Integer> add = (scope, sign) -> {
            Tally tally = tallies.sum(scope, 0, end);
            for (Dimension dimension : OF_DESTINATION) {
                Map<String, Long> counts = clicks.computeIfAbsent(dimension, absent -> new HashMap<>());
                tally.breakdown(dimension)
                        .top(Integer.MAX_VALUE)
                        .forEach(count -> counts.merge(count.value(), sign * count.clicks(), Long::sum));
            }
        };
        add.accept(TallyScope.ofWorkspace(workspaceId), 1);
        links.forEach(link -> add.accept(TallyScope.ofLink(link), -1));
        return clicks;
    }

    private SortedSet<Integer> daysOf(List<LinkKey> links) {
        return links.stream().flatMap(link -> store.days(link).stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<String> valuesOf(
            Map<Integer, Set<String>> seen, Dimension dimension, Predicate<String> personal) {
        return seen.getOrDefault(dimension.id(), Set.of()).stream()
                .filter(personal)
                .collect(Collectors.toSet());
    }
}
