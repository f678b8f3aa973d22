package io.linkshard.create.analytics.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that every visit goes into. Their fields are known by position, so nothing can be added to them. */
final class FixedRows implements TallyRows {
    static final FixedRows FORMAT = new FixedRows();

    private static final Spans SPANS = new Spans(0, 1, QuarterHours.PER_DAY);
    private static final int LIST_MARKER = 1;
    private static final int SUMS_MARKER = 2;

    private FixedRows() {}

    @Override
    public Spans spans() {
        return SPANS;
    }

    @Override
    public int listMarker() {
        return LIST_MARKER;
    }

    @Override
    public void writeEntry(TallyEntry entry, PackedWriter out) {
        out.text(entry.link());
        entry.visit().writeFixed(out);
    }

    @Override
    public TallyEntry readEntry(int quarter, PackedReader in) {
        String link = in.text();
        return new TallyEntry(quarter, Visit.readFixed(in), link);
    }

    @Override
    public byte[] sum(byte @Nullable [] row, int day, List<TallyEntry> entries) {
        Tally tally = unpack(row, day);
        entries.forEach(tally::addFixed);
        return pack(tally);
    }

    @Override
    public byte[] subtract(byte @Nullable [] row, int day, List<TallyEntry> entries) {
        Tally tally = unpack(row, day);
        entries.forEach(tally::removeFixed);
        return pack(tally);
    }

    Tally unpack(byte @Nullable [] row, int day) {
        Tally tally = new Tally();
        if (row != null) {
            addSums(row, day, tally);
        }
        return tally;
    }

    byte[] pack(Tally tally) {
        PackedWriter out = new PackedWriter();
        out.number(SUMS_MARKER);
        tally.writeFixed(out);
        return out.toBytes();
    }

    @Override
    public byte[] renameInSums(byte[] row, int day, ValueRenaming.Change change) {
        Tally tally = unpack(row, day);
        tally.renameFixed(change);
        return pack(tally);
    }

    @Override
    public void addEntry(TallyEntry entry, Tally tally) {
        tally.addFixed(entry);
    }

    @Override
    public void addSums(byte[] row, int day, Tally tally) {
        tally.mergeFixed(PackedReader.afterMarker(row, SUMS_MARKER), day);
    }

    /** Adds only the totals of a row of sums. */
    void addTotals(byte[] row, VisitTotals totals) {
        Tally.mergeTotals(PackedReader.afterMarker(row, SUMS_MARKER), totals);
    }

    /** Adds only the visitors of a row of sums. */
    void addVisitors(byte[] row, DistinctVisitors visitors) {
        Tally.mergeVisitors(PackedReader.afterMarker(row, SUMS_MARKER), visitors);
    }
}
