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
final class Rows {
    /** Small enough to stay inside an InnoDB page. */
    static final int MAX_LIST = 6000;

    private static final byte LIST = 1;
    private static final byte TALLY = 2;

    private Rows() {}

    /** These hits as a list, or null if that would take more than the room. */
    static byte @Nullable [] list(List<Hit> hits, int room) {
        Packer out = new Packer();
        out.number(LIST);
        for (Hit hit : hits) {
            out.number(hit.quarter() - Quarters.dayOf(hit.quarter()));
            out.text(hit.link());
            hit.visit().write(out);
            if (out.size() > room) {
                return null;
            }
        }
        return out.toBytes();
    }

    /** The hits of a list row. */
    static List<Hit> hits(byte[] row, int day) {
        Unpacker in = body(row, LIST);
        List<Hit> hits = new ArrayList<>();
        while (in.hasMore()) {
            int quarter = day + in.integer();
            String link = in.text();
            hits.add(new Hit(quarter, Visit.read(in), link));
        }
        return hits;
    }

    /** The tally row with these hits added. */
    static byte[] sum(byte @Nullable [] row, int day, List<Hit> hits) {
        Tally tally = new Tally();
        if (row != null) {
            tally.merge(tally(row), day);
        }
        hits.forEach(tally::add);
        Packer out = new Packer();
        out.number(TALLY);
        tally.write(out);
        return out.toBytes();
    }

    static Unpacker tally(byte[] row) {
        return body(row, TALLY);
    }

    private static Unpacker body(byte[] row, int expected) {
        Unpacker in = new Unpacker(row);
        int form = in.integer();
        if (form != expected) {
            throw new IllegalStateException("A row of statistics has the unknown form " + form);
        }
        return in;
    }
}
