package io.linkshard.create.tally;

import java.util.Comparator;

/**
 * The address of a packed row.
 *
 * @param span 96 quarters for a day, or 1
 */
record Cell(String subject, int span, int first) implements Comparable<Cell> {
    private static final Comparator<Cell> ORDER =
            Comparator.comparing(Cell::subject).thenComparingInt(Cell::span).thenComparingInt(Cell::first);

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
