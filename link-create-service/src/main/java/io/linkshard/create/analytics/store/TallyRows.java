package io.linkshard.create.analytics.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format for the rows of {@code click_tally_N} and {@code click_rollup}.
 *
 * <p><b>Lists and sums.</b> Visits are first appended to their day's <i>list</i>, which is all that most links ever
 * have. A list that would outgrow {@value #MAX_LIST_BYTES} bytes is emptied into the day's <i>sums</i>, whose size does
 * not depend on the number of clicks. So a busy link's large row is rewritten once in a hundred clicks, and not for
 * each. A day's sums cannot be cut at another zone's midnight, so the same visits also go into sums for their
 * quarter-hour.
 *
 * <p><b>How the formats grow.</b> During an upgrade, older instances append to the same lists and rewrite the same sums
 * as newer ones, and would drop whatever they did not know. So a format never changes, and new data goes into rows of
 * its own. Each format has its own values of the column {@code span}, and every statement names the spans that it
 * wants. An instance therefore never reads, appends to or rewrites a row of a format that it does not know.
 *
 * <ul>
 *   <li>{@link FixedRows} hold the totals, the series, the visitors, the links and the first eight dimensions.
 *   <li>{@link TaggedRows} hold any number of later dimensions, so a new dimension needs no new format.
 *   <li>Data that is not a count by value needs a third format, with spans that no other has used.
 * </ul>
 */
sealed interface TallyRows permits FixedRows, TaggedRows {
    /** Small enough to stay inside an InnoDB page. */
    int MAX_LIST_BYTES = 6000;

    /** The values of the column {@code span} for a format's lists, its sums of a quarter-hour and its sums of a day. */
    record Spans(int list, int quarter, int day) {}

    Spans spans();

    /** The first byte of each list. The lists of one format can be joined by leaving it out of the second. */
    int listMarker();

    void writeEntry(TallyEntry entry, PackedWriter out);

    TallyEntry readEntry(int quarter, PackedReader in);

    /** A row of sums with these entries added. */
    byte[] sum(byte @Nullable [] row, int day, List<TallyEntry> entries);

    /** A row of sums with these entries taken out. Its visitors stay. */
    byte[] subtract(byte @Nullable [] row, int day, List<TallyEntry> entries);

    /** A row of sums with its values under other names. */
    byte[] renameInSums(byte[] row, int day, ValueRenaming.Change change);

    /** Adds an entry that was read from a list. */
    void addEntry(TallyEntry entry, Tally tally);

    /** Adds a row of sums that lies in the day which starts with this quarter-hour. */
    void addSums(byte[] row, int day, Tally tally);

    /** These entries as a list, or null if that would take more than {@code room} bytes. */
    default byte @Nullable [] list(List<TallyEntry> entries, int room) {
        PackedWriter out = new PackedWriter();
        out.number(listMarker());
        for (TallyEntry entry : entries) {
            out.number(entry.quarter() - QuarterHours.dayOf(entry.quarter()));
            writeEntry(entry, out);
            if (out.size() > room) {
                return null;
            }
        }
        return out.toBytes();
    }

    default List<TallyEntry> entries(byte[] list, int day) {
        PackedReader in = PackedReader.afterMarker(list, listMarker());
        List<TallyEntry> entries = new ArrayList<>();
        while (in.hasMore()) {
            entries.add(readEntry(day + in.integer(), in));
        }
        return entries;
    }
}
