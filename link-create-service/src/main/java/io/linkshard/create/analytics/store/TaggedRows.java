package io.linkshard.create.analytics.store;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows for dimensions after the first eight. Each value carries its dimension's id, and all are summed in the same
 * way. So an instance keeps and sums a dimension that it has never heard of, and only leaves it out of its reports.
 *
 * <p>Only visits that have such a value are here. The number without one follows from the totals in {@link FixedRows},
 * which also accounts for the visits that older instances counted.
 */
final class TaggedRows implements TallyRows {
    static final TaggedRows FORMAT = new TaggedRows();

    private static final Spans SPANS = new Spans(-1, -2, -3);
    private static final int LIST_MARKER = 3;
    private static final int SUMS_MARKER = 4;
    private static final List<String> NO_FIXED_VALUES = Collections.nCopies(Dimension.FIXED_COUNT, "");

    private TaggedRows() {}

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
        out.number(entry.visit().kind().code());
        entry.visit().writeTagged(out);
    }

    /** The entry has only its time, its kind and its tagged values. */
    @Override
    public TallyEntry readEntry(int quarter, PackedReader in) {
        Visit.Kind kind = Visit.Kind.ofCode(in.integer());
        return new TallyEntry(quarter, new Visit(kind, 0, NO_FIXED_VALUES, Visit.readTagged(in)), "");
    }

    @Override
    public byte[] sum(byte @Nullable [] row, int day, List<TallyEntry> entries) {
        return rewrite(row, entries, TaggedCounts::add);
    }

    @Override
    public byte[] subtract(byte @Nullable [] row, int day, List<TallyEntry> entries) {
        return rewrite(row, entries, TaggedCounts::remove);
    }

    private static byte[] rewrite(
            byte @Nullable [] row, List<TallyEntry> entries, BiConsumer<TaggedCounts, Visit> change) {
        TaggedCounts counts = new TaggedCounts();
        if (row != null) {
            counts.merge(PackedReader.afterMarker(row, SUMS_MARKER));
        }
        entries.forEach(entry -> change.accept(counts, entry.visit()));
        PackedWriter out = new PackedWriter();
        out.number(SUMS_MARKER);
        counts.write(out);
        return out.toBytes();
    }

    @Override
    public byte[] renameInSums(byte[] row, int day, ValueRenaming.Change change) {
        TaggedCounts counts = new TaggedCounts();
        counts.merge(PackedReader.afterMarker(row, SUMS_MARKER));
        counts.rename(change);
        PackedWriter out = new PackedWriter();
        out.number(SUMS_MARKER);
        counts.write(out);
        return out.toBytes();
    }

    @Override
    public void addEntry(TallyEntry entry, Tally tally) {
        tally.tagged().add(entry.visit());
    }

    @Override
    public void addSums(byte[] row, int day, Tally tally) {
        tally.tagged().merge(PackedReader.afterMarker(row, SUMS_MARKER));
    }
}
