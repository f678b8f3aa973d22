package io.linkshard.create.analytics.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two forms of a packed row, told apart by the first byte.
 *
 * <p>Hits are first appended to their day's plain list, which is all that most links ever have. A list that would outgrow
 * {@value #MAX_LIST} bytes is emptied into the day's {@link Tally}, whose size does not depend on the number of clicks;
 * so a busy link's large tally is rewritten once in a hundred clicks, and not for each. A tally cannot be cut at another
 * zone's midnight, so the same hits also go into a tally for their quarter.
 */
final class TallyRows {
    /** Small enough to stay inside an InnoDB page. */
    static final int MAX_LIST = 6000;

    private static final byte LIST = 1;
    private static final byte TALLY = 2;

    private TallyRows() {}

    /** These hits as a list, or null if that would take more than the room. */
    static byte @Nullable [] list(List<TallyEntry> hits, int room) {
        PackedWriter out = new PackedWriter();
        out.number(LIST);
        for (TallyEntry hit : hits) {
            out.number(hit.quarter() - QuarterHours.dayOf(hit.quarter()));
            out.text(hit.link());
            hit.visit().write(out);
            if (out.size() > room) {
                return null;
            }
        }
        return out.toBytes();
    }

    /** The hits of a list row. */
    static List<TallyEntry> hits(byte[] row, int day) {
        PackedReader in = body(row, LIST);
        List<TallyEntry> hits = new ArrayList<>();
        while (in.hasMore()) {
            int quarter = day + in.integer();
            String link = in.text();
            hits.add(new TallyEntry(quarter, Visit.read(in), link));
        }
        return hits;
    }

    /** The tally row with these hits added. */
    static byte[] sum(byte @Nullable [] row, int day, List<TallyEntry> hits) {
        Tally tally = new Tally();
        if (row != null) {
            tally.merge(tally(row), day);
        }
        hits.forEach(tally::add);
        PackedWriter out = new PackedWriter();
        out.number(TALLY);
        tally.write(out);
        return out.toBytes();
    }

    static PackedReader tally(byte[] row) {
        return body(row, TALLY);
    }

    private static PackedReader body(byte[] row, int expected) {
        PackedReader in = new PackedReader(row);
        int form = in.integer();
        if (form != expected) {
            throw new IllegalStateException("A row of statistics has the unknown form " + form);
        }
        return in;
    }
}
