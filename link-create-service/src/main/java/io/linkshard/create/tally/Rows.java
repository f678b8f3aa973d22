package io.linkshard.create.tally;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two forms of a packed row, told apart by the first byte.
 *
 * <p>Most links have a handful of clicks a day, and their day is a plain list of hits, to which more are appended
 * without unpacking it. A day that outgrows {@value #MAX_LIST} bytes becomes a {@link Tally}, whose size does not
 * depend on the number of clicks. A tally cannot be cut at another zone's midnight, so from then on each quarter of
 * that day has a tally row too.
 */
final class Rows {
    /** Small enough to stay inside an InnoDB page. */
    static final int MAX_LIST = 6000;

    private static final byte LIST = 1;
    private static final byte TALLY = 2;

    private Rows() {}

    static boolean isList(byte[] row) {
        return row[0] == LIST;
    }

    /** The list with these hits added, or null if the row is or must become a tally. */
    static byte @Nullable [] append(byte @Nullable [] row, List<Hit> hits) {
        if (row != null && !isList(row)) {
            return null;
        }
        Packer out = new Packer();
        out.raw(row == null ? new byte[] {LIST} : row);
        for (Hit hit : hits) {
            out.number(hit.quarter() - Quarters.dayOf(hit.quarter()));
            out.text(hit.link());
            hit.visit().write(out);
            if (out.size() > MAX_LIST) {
                return null;
            }
        }
        return out.toBytes();
    }

    /** The hits of a list row. */
    static List<Hit> hits(byte[] row, int day) {
        Unpacker in = body(row);
        List<Hit> hits = new ArrayList<>();
        while (in.hasMore()) {
            int quarter = day + in.integer();
            String link = in.text();
            hits.add(new Hit(quarter, Visit.read(in), link));
        }
        return hits;
    }

    /** The row as a tally, with these hits added. */
    static byte[] sum(byte @Nullable [] row, int day, List<Hit> hits) {
        Tally tally = new Tally();
        if (row != null) {
            addTo(tally, row, day);
        }
        hits.forEach(tally::add);
        Packer out = new Packer();
        out.number(TALLY);
        tally.write(out);
        return out.toBytes();
    }

    static void addTo(Tally tally, byte[] row, int day) {
        if (isList(row)) {
            hits(row, day).forEach(tally::add);
        } else {
            tally.merge(body(row), day);
        }
    }

    static Unpacker body(byte[] row) {
        Unpacker in = new Unpacker(row);
        int form = in.integer();
        if (form != LIST && form != TALLY) {
            throw new IllegalStateException("A row of statistics has the unknown form " + form);
        }
        return in;
    }
}
