package io.linkshard.create.analytics.store;

import java.util.Comparator;

/**
 * The address of a packed row.
 *
 * @param span the quarters that a tally covers, 96 or 1; or {@link #LIST}
 */
record Cell(String subject, int span, int first) implements Comparable<Cell> {
    static final int LIST = 0;

    private static final Comparator<Cell> ORDER =
            Comparator.comparing(Cell::subject).thenComparingInt(Cell::span).thenComparingInt(Cell::first);

    static Cell list(String subject, int quarter) {
        return new Cell(subject, LIST, Quarters.dayOf(quarter));
    }

    static Cell day(String subject, int quarter) {
        return new Cell(subject, Quarters.A_DAY, Quarters.dayOf(quarter));
    }

    static Cell quarter(String subject, int quarter) {
        return new Cell(subject, 1, quarter);
    }

    @Override
    public int compareTo(Cell other) {
        return ORDER.compare(this, other);
    }
}
