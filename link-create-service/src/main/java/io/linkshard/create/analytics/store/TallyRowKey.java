package io.linkshard.create.analytics.store;

import java.util.Comparator;

/**
 * The primary key of one of the {@link TallyRows}.
 *
 * @param span the row's format and type: see {@link TallyRows.Spans}
 */
record TallyRowKey(String subject, int span, int firstQuarter) implements Comparable<TallyRowKey> {
    private static final Comparator<TallyRowKey> ORDER = Comparator.comparing(TallyRowKey::subject)
            .thenComparingInt(TallyRowKey::span)
            .thenComparingInt(TallyRowKey::firstQuarter);

    static TallyRowKey list(TallyRows format, String subject, int quarter) {
        return new TallyRowKey(subject, format.spans().list(), QuarterHours.dayOf(quarter));
    }

    static TallyRowKey day(TallyRows format, String subject, int quarter) {
        return new TallyRowKey(subject, format.spans().day(), QuarterHours.dayOf(quarter));
    }

    static TallyRowKey quarter(TallyRows format, String subject, int quarter) {
        return new TallyRowKey(subject, format.spans().quarter(), quarter);
    }

    @Override
    public int compareTo(TallyRowKey other) {
        return ORDER.compare(this, other);
    }
}
