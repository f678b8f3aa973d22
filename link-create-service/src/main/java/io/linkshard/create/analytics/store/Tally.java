package io.linkshard.create.analytics.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sums of some visits. Bots and late visits are only counted; all else describes clicks. */
public final class Tally {
    private final List<ValueCounts> breakdowns =
            Stream.generate(ValueCounts::new).limit(Dimension.ALL.size()).toList();
    private final ValueCounts links = new ValueCounts();
    private final DistinctVisitors visitors = new DistinctVisitors();
    /** Clicks in each quarter, by the first quarter of the day. */
    private final Map<Integer, long[]> days = new HashMap<>();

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

    public ValueCounts breakdown(Dimension dimension) {
        return breakdowns.get(Dimension.ALL.indexOf(dimension));
    }

    /** Clicks by the link's {@link Subjects subject}; empty but in a rollup. */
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

    void add(TallyEntry hit) {
        Visit visit = hit.visit();
        switch (visit.kind()) {
            case BOT -> botClicks++;
            case LATE -> lateVisits++;
            case CLICK -> {
                count(hit.quarter(), 1);
                visitors.add(visit.visitor());
                for (int i = 0; i < breakdowns.size(); i++) {
                    breakdowns.get(i).add(visit.values().get(i));
                }
                if (!hit.link().isEmpty()) {
                    links.add(hit.link());
                }
            }
        }
    }

    /** For a tally that lies within one day. */
    void write(PackedWriter out) {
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

    /** Adds what {@link #write} wrote for the day that starts with this quarter. */
    void merge(PackedReader in, int day) {
        botClicks += in.number();
        lateVisits += in.number();
        for (long count = in.number(); count != 0; count = in.number()) {
            count(day + in.integer(), count);
        }
        visitors.merge(in);
        breakdowns.forEach(counts -> counts.merge(in));
        links.merge(in);
    }

    /** Adds only the visitors of what {@link #write} wrote. */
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
        days.computeIfAbsent(day, first -> new long[QuarterHours.A_DAY])[quarter - day] += more;
        clicks += more;
    }
}
