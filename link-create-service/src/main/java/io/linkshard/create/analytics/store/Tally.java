package io.linkshard.create.analytics.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sums of some visits. The series, the visitors, the links and the fixed dimensions describe clicks only. */
public final class Tally {
    private final List<ValueCounts> breakdowns =
            Stream.generate(ValueCounts::new).limit(Dimension.FIXED_COUNT).toList();
    private final TaggedCounts tagged = new TaggedCounts();
    private final ValueCounts links = new ValueCounts();
    private DistinctVisitors visitors = new DistinctVisitors();
    /** Clicks in each quarter, by the first quarter of the day. */
    private final Map<Integer, long[]> days = new HashMap<>();

    /** Spares most visits a look-up in {@link #days}. No day starts at -1. */
    private int lastDay = -1;

    private long[] ofLastDay = {};
    private long clicks;
    private long botClicks;
    private long lateVisits;

    /** Receives a series. */
    public interface QuarterCounts {
        void accept(int quarter, long clicks);
    }

    public long clicks() {
        return clicks;
    }

    public long botClicks() {
        return botClicks;
    }

    public long lateVisits() {
        return lateVisits;
    }

    public long visitors() {
        return Math.min(clicks, visitors.count());
    }

    /** The clicks by value. Those that have none are counted under the empty string. */
    public ValueCounts breakdown(Dimension dimension) {
        return dimension.isFixed() ? breakdowns.get(dimension.id()) : taggedBreakdown(dimension, Visit.Kind.CLICK);
    }

    /** As {@link #breakdown}, for any kind of visit. The fixed dimensions are not summed in this way. */
    public ValueCounts taggedBreakdown(Dimension dimension, Visit.Kind kind) {
        long visits = switch (kind) {
            case CLICK -> clicks;
            case BOT -> botClicks;
            case LATE -> lateVisits;
        };
        return tagged.of(dimension, kind).withMissingUpTo(visits);
    }

    /** Clicks by the link's {@link Subjects subject}; empty except in a rollup. */
    public ValueCounts links() {
        return links;
    }

    /** Each quarter that has clicks, in no order. */
    public void forEachQuarter(QuarterCounts counts) {
        days.forEach((day, quarters) -> {
            for (int i = 0; i < quarters.length; i++) {
                if (quarters[i] != 0) {
                    counts.accept(day + i, quarters[i]);
                }
            }
        });
    }

    TaggedCounts tagged() {
        return tagged;
    }

    /** For a tally that sums many rows: see {@link ValueCounts#limitMemory}. */
    void limitMemory() {
        breakdowns.forEach(ValueCounts::limitMemory);
        tagged.all().forEach(ValueCounts::limitMemory);
        links.limitMemory();
    }

    void addFixed(TallyEntry entry) {
        Visit visit = entry.visit();
        switch (visit.kind()) {
            case BOT -> botClicks++;
            case LATE -> lateVisits++;
            case CLICK -> {
                count(entry.quarter(), 1);
                visitors.add(visit.visitor());
                for (int i = 0; i < breakdowns.size(); i++) {
                    breakdowns.get(i).add(visit.fixed().get(i));
                }
                if (!entry.link().isEmpty()) {
                    links.add(entry.link());
                }
            }
        }
    }

    /** The visitor stays, since it may have other clicks. */
    void removeFixed(TallyEntry entry) {
        Visit visit = entry.visit();
        switch (visit.kind()) {
            case BOT -> botClicks--;
            case LATE -> lateVisits--;
            case CLICK -> {
                count(entry.quarter(), -1);
                for (int i = 0; i < breakdowns.size(); i++) {
                    breakdowns.get(i).remove(visit.fixed().get(i));
                }
                if (!entry.link().isEmpty()) {
                    links.remove(entry.link());
                }
            }
        }
    }

    DistinctVisitors distinctVisitors() {
        return visitors;
    }

    void replaceVisitors(DistinctVisitors recounted) {
        visitors = recounted;
    }

    void renameFixed(ValueRenaming.Change change) {
        IntStream.range(0, breakdowns.size())
                .forEach(id -> breakdowns.get(id).rename(value -> change.apply(id, value)));
    }

    /** For a tally that lies within one day. */
    void writeFixed(PackedWriter out) {
        out.number(botClicks);
        out.number(lateVisits);
        forEachQuarter((quarter, count) -> {
            out.number(count);
            out.number(quarter - QuarterHours.dayOf(quarter));
        });
        out.number(0);
        visitors.write(out);
        breakdowns.forEach(counts -> counts.write(out));
        links.write(out);
    }

    /** Adds what {@link #writeFixed} wrote for the day that starts with this quarter. */
    void mergeFixed(PackedReader in, int day) {
        botClicks += in.number();
        lateVisits += in.number();
        for (long count = in.number(); count != 0; count = in.number()) {
            count(day + in.integer(), count);
        }
        visitors.merge(in);
        breakdowns.forEach(counts -> counts.merge(in));
        links.merge(in);
    }

    /** Adds only the totals of what {@link #writeFixed} wrote. */
    static void mergeTotals(PackedReader in, VisitTotals totals) {
        totals.botClicks += in.number();
        totals.lateVisits += in.number();
        for (long count = in.number(); count != 0; count = in.number()) {
            totals.clicks += count;
            in.number();
        }
    }

    /** Adds only the visitors of what {@link #writeFixed} wrote. */
    static void mergeVisitors(PackedReader in, DistinctVisitors visitors) {
        in.number();
        in.number();
        while (in.number() != 0) {
            in.number();
        }
        visitors.merge(in);
    }

    private void count(int quarter, long more) {
        int day = QuarterHours.dayOf(quarter);
        if (day != lastDay) {
            lastDay = day;
            ofLastDay = days.computeIfAbsent(day, first -> new long[QuarterHours.PER_DAY]);
        }
        ofLastDay[quarter - day] += more;
        clicks += more;
    }
}
