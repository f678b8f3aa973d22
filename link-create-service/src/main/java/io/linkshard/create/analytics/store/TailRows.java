package io.linkshard.create.analytics.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The format of a row of {@code click_tail}: for each link its subject, and then its visits with their length in bytes. */
final class TailRows {
    private static final int MARKER = 5;

    private TailRows() {}

    /** Null if the row would take more than {@code room} bytes. */
    static byte @Nullable [] pack(Map<String, List<TallyEntry>> bySubject, int room) {
        PackedWriter out = new PackedWriter();
        out.number(MARKER);
        for (Map.Entry<String, List<TallyEntry>> link : bySubject.entrySet()) {
            PackedWriter visits = new PackedWriter();
            for (TallyEntry entry : link.getValue()) {
                visits.number(entry.quarter());
                entry.visit().writeFixed(visits);
                entry.visit().writeTagged(visits);
            }
            write(link.getKey(), visits.toBytes(), out);
            if (out.size() > room) {
                return null;
            }
        }
        return out.toBytes();
    }

    static void read(byte[] row, Predicate<String> wanted, BiConsumer<String, List<TallyEntry>> reader) {
        PackedReader in = PackedReader.afterMarker(row, MARKER);
        while (in.hasMore()) {
            String subject = in.text();
            int length = in.integer();
            if (wanted.test(subject)) {
                reader.accept(subject, entries(new PackedReader(in.raw(length))));
            } else {
                in.skip(length);
            }
        }
    }

    /** The row without these links. */
    static byte[] without(byte[] row, Predicate<String> unwanted) {
        PackedReader in = PackedReader.afterMarker(row, MARKER);
        PackedWriter out = new PackedWriter();
        out.number(MARKER);
        while (in.hasMore()) {
            String subject = in.text();
            byte[] visits = in.raw(in.integer());
            if (!unwanted.test(subject)) {
                write(subject, visits, out);
            }
        }
        return out.toBytes();
    }

    private static void write(String subject, byte[] visits, PackedWriter out) {
        out.text(subject);
        out.number(visits.length);
        out.raw(visits);
    }

    private static List<TallyEntry> entries(PackedReader in) {
        List<TallyEntry> entries = new ArrayList<>(2);
        while (in.hasMore()) {
            int quarter = in.integer();
            Visit visit = Visit.readFixed(in);
            entries.add(new TallyEntry(
                    quarter, new Visit(visit.kind(), visit.visitor(), visit.fixed(), Visit.readTagged(in)), ""));
        }
        return entries;
    }
}
