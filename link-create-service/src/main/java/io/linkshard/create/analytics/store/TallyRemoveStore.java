package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects visits, and takes them out of the {@link TallyRows} that a {@link TallyWriteStore} put them in, under the
 * same lock. The rows keep their formats, so older instances see the change too.
 */
final class TallyRemoveStore {
    private static final FixedRows FIXED = FixedRows.FORMAT;

    /** To learn who else clicked in a quarter-hour, its click log is read. Past this, visitors are left as they are. */
    private static final int MAX_CLICKS_READ = 100_000;

    private final TallyWriteStore table;
    private final Map<TallyRowKey, List<TallyEntry>> fixedLists = new HashMap<>();
    private final Map<TallyRowKey, List<TallyEntry>> taggedLists = new HashMap<>();
    private final Map<TallyRowKey, List<TallyEntry>> clicksByQuarter = new HashMap<>();

    /** What the click log says, now that the visits are no longer clicks there. */
    interface RemainingClicks {
        /** The subject whose clicks have to be read to answer for this one. */
        String readFor(String subject);

        /** Those of the visitors who still have a click in the subject's rows for this quarter-hour. */
        Set<Integer> visitorsAmong(Set<Integer> visitors, String subject, int quarter);
    }

    TallyRemoveStore(TallyWriteStore table) {
        this.table = table;
    }

    void remove(String subject, TallyEntry entry) {
        TallyWriteStore.put(fixedLists, TallyRowKey.list(FIXED, subject, entry.quarter()), entry);
        if (!entry.visit().tagged().isEmpty()) {
            TallyWriteStore.put(taggedLists, TallyRowKey.list(TaggedRows.FORMAT, subject, entry.quarter()), entry);
        }
        if (entry.visit().kind() == Visit.Kind.CLICK) {
            TallyWriteStore.put(clicksByQuarter, TallyRowKey.quarter(FIXED, subject, entry.quarter()), entry);
        }
    }

    void write(RemainingClicks remaining) {
        write(FIXED, fixedLists);
        write(TaggedRows.FORMAT, taggedLists);
        // Even a click that was in a list may have been all that kept its visitor in the sums.
        Set<TallyRowKey> days = new HashSet<>();
        TallyWriteStore.inBatches(clicksByQuarter, keys -> {
            for (TallyRowKey key : existing(keys)) {
                if (removeVisitors(key, remaining)) {
                    days.add(TallyRowKey.day(FIXED, key.subject(), key.firstQuarter()));
                }
            }
        });
        days.forEach(this::recountVisitors);
    }

    private void write(TallyRows format, Map<TallyRowKey, List<TallyEntry>> lists) {
        Map<TallyRowKey, List<TallyEntry>> sums = new HashMap<>();
        TallyWriteStore.inBatches(lists, keys -> removeFromLists(format, keys, lists, sums));
        sums.forEach((key, entries) -> table.replace(Map.of(key, format.subtract(row(key), dayOf(key), entries))));
    }

    /** An entry that is not in its list has been summed, and goes to {@code sums}. Equal entries stand for each other. */
    private void removeFromLists(
            TallyRows format,
            List<TallyRowKey> keys,
            Map<TallyRowKey, List<TallyEntry>> lists,
            Map<TallyRowKey, List<TallyEntry>> sums) {
        Map<TallyRowKey, List<TallyEntry>> stored =
                table.read(keys, "packed", (row, n) -> format.entries(row.getBytes(4), row.getInt(3)));
        Map<TallyRowKey, byte[]> changed = new HashMap<>();
        for (TallyRowKey key : keys) {
            List<TallyEntry> list = new ArrayList<>(stored.getOrDefault(key, List.of()));
            int size = list.size();
            // Written and read back, so that they hold only what the format keeps and can be compared.
            for (TallyEntry entry : format.entries(pack(format, requireNonNull(lists.get(key))), dayOf(key))) {
                if (!list.remove(entry)) {
                    TallyWriteStore.putInSums(format, sums, key.subject(), List.of(entry));
                }
            }
            if (list.size() < size) {
                changed.put(key, pack(format, list));
            }
        }
        table.replace(changed);
    }

    /** Returns whether the quarter-hour's sums lost a visitor. */
    private boolean removeVisitors(TallyRowKey key, RemainingClicks remaining) {
        Tally sums = FIXED.unpack(row(key), dayOf(key));
        Set<Integer> gone = requireNonNull(clicksByQuarter.get(key)).stream()
                .map(entry -> entry.visit().visitor())
                .distinct()
                .filter(sums.distinctVisitors()::canRemove)
                .collect(Collectors.toCollection(HashSet::new));
        TallyRowKey toRead = TallyRowKey.quarter(FIXED, remaining.readFor(key.subject()), key.firstQuarter());
        if (gone.isEmpty() || FIXED.unpack(row(toRead), dayOf(key)).clicks() > MAX_CLICKS_READ) {
            return false;
        }
        gone.removeAll(remaining.visitorsAmong(gone, key.subject(), key.firstQuarter()));
        if (gone.isEmpty()) {
            return false;
        }
        sums.distinctVisitors().removeAll(gone);
        table.replace(Map.of(key, FIXED.pack(sums)));
        return true;
    }

    /** A day's visitors may be a sketch, which cannot forget one. But they are also the union of its quarter-hours'. */
    private void recountVisitors(TallyRowKey day) {
        DistinctVisitors visitors = new DistinctVisitors();
        List<TallyRowKey> quarters = IntStream.range(0, QuarterHours.PER_DAY)
                .mapToObj(i -> TallyRowKey.quarter(FIXED, day.subject(), day.firstQuarter() + i))
                .toList();
        existing(quarters).forEach(quarter -> FIXED.addVisitors(requireNonNull(row(quarter)), visitors));
        Tally sums = FIXED.unpack(row(day), dayOf(day));
        sums.replaceVisitors(visitors);
        table.replace(Map.of(day, FIXED.pack(sums)));
    }

    private Set<TallyRowKey> existing(List<TallyRowKey> keys) {
        return table.read(keys, "1", (row, n) -> true).keySet();
    }

    /** Rows of sums can be large, so they are read one at a time. */
    private byte @Nullable [] row(TallyRowKey key) {
        return table.read(List.of(key), "packed", (row, n) -> row.getBytes(4)).get(key);
    }

    private static byte[] pack(TallyRows format, List<TallyEntry> entries) {
        return requireNonNull(format.list(entries, Integer.MAX_VALUE));
    }

    private static int dayOf(TallyRowKey key) {
        return QuarterHours.dayOf(key.firstQuarter());
    }
}
