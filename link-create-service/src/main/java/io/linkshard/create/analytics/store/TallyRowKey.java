package io.linkshard.create.analytics.store;

import java.util.Comparator;

/**
 * The address of a packed row.
 *
 * @param span the quarters that a tally covers, 96 or 1; or {@link #LIST}
 */
record TallyRowKey(String subject, int span, int first) implements Comparable<TallyRowKey> {
    static final int LIST = 0;

    private static final Comparator<TallyRowKey> ORDER = Comparator.comparing(TallyRowKey::subject)
            .thenComparingInt(TallyRowKey::span)
            .thenComparingInt(TallyRowKey::first);

    static TallyRowKey list(String subject, int quarter) {
        return new TallyRowKey(subject, LIST, QuarterHours.dayOf(quarter));
    }

    static TallyRowKey day(String subject, int quarter) {
        return new TallyRowKey(subject, QuarterHours.A_DAY, QuarterHours.dayOf(quarter));
    }

    static TallyRowKey quarter(String subject, int quarter) {
        return new TallyRowKey(subject, 1, quarter);
    }

    @Override
    public int compareTo(TallyRowKey other) {
        return ORDER.compare(this, other);
    }
}
