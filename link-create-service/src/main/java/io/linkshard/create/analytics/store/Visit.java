package io.linkshard.create.analytics.store;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What is kept of one visit, apart from its time and link.
 *
 * @param visitor about 26 bits of the visitor's hash, as {@link #token} makes them
 * @param fixed the value of each of the first eight {@link Dimension dimensions}, empty where it is not known
 * @param tagged the values of later dimensions, by id. This version may not know them all.
 */
public record Visit(Kind kind, int visitor, List<String> fixed, Map<Integer, String> tagged) {
    /**
     * Older instances can read no other kinds than these. A finer distinction, such as a QR scan among clicks or a mail
     * scanner among bots, is a {@link Dimension}.
     */
    public enum Kind {
        CLICK,
        BOT,
        LATE;

        private final String label = name().toLowerCase(Locale.ROOT);

        private static final List<Kind> BY_CODE = List.of(CLICK, BOT, LATE);

        static Kind ofCode(int code) {
            return BY_CODE.get(code);
        }

        /** As the column {@code kind} has it. */
        public String label() {
            return label;
        }

        /** The first byte of a packed visit, by which SQL can select a kind. */
        int code() {
            return BY_CODE.indexOf(this);
        }
    }

    public Visit {
        if (fixed.size() != Dimension.FIXED_COUNT) {
            throw new IllegalArgumentException(
                    "A visit has " + Dimension.FIXED_COUNT + " fixed values. Set any other by with().");
        }
    }

    public Visit(Kind kind, int visitor, List<String> fixed) {
        this(kind, visitor, fixed, Map.of());
    }

    public static int token(long visitorHash) {
        return UltraLogLog.computeToken(
                Hashing.murmur3_128().hashToLong(visitorHash, (hash, sink) -> sink.putLong(hash)));
    }

    /** Empty if it is not known. */
    public String value(Dimension dimension) {
        return dimension.isFixed() ? fixed.get(dimension.id()) : tagged.getOrDefault(dimension.id(), "");
    }

    /** This visit with a value for one of the later dimensions. An empty value takes no room and costs no write. */
    public Visit with(Dimension dimension, String value) {
        if (dimension.isFixed()) {
            throw new IllegalArgumentException(dimension.label() + " is one of the fixed values");
        }
        if (value.equals(value(dimension))) {
            return this;
        }
        Map<Integer, String> values = new HashMap<>(tagged);
        values.put(dimension.id(), value);
        values.remove(dimension.id(), "");
        return new Visit(kind, visitor, fixed, Map.copyOf(values));
    }

    public Visit withKind(Kind changed) {
        return new Visit(changed, visitor, fixed, tagged);
    }

    Visit renamed(ValueRenaming.Change change) {
        Map<Integer, String> values = new HashMap<>(tagged);
        values.replaceAll(change::apply);
        return new Visit(
                kind,
                visitor,
                IntStream.range(0, fixed.size())
                        .mapToObj(id -> change.apply(id, fixed.get(id)))
                        .toList(),
                values);
    }

    /** For the click log. Tagged values come last, where a reader that knows only the fixed ones has already stopped. */
    byte[] pack() {
        PackedWriter out = new PackedWriter();
        writeFixed(out);
        if (!tagged.isEmpty()) {
            writeTagged(out);
        }
        return out.toBytes();
    }

    static Visit unpack(byte[] packed) {
        PackedReader in = new PackedReader(packed);
        Visit visit = readFixed(in);
        return in.hasMore() ? new Visit(visit.kind, visit.visitor, visit.fixed, readTagged(in)) : visit;
    }

    void writeFixed(PackedWriter out) {
        out.number(kind.code());
        out.number(Integer.toUnsignedLong(visitor));
        fixed.forEach(out::text);
    }

    static Visit readFixed(PackedReader in) {
        Kind kind = Kind.ofCode(in.integer());
        int visitor = in.integer();
        String[] values = new String[Dimension.FIXED_COUNT];
        Arrays.setAll(values, i -> in.text());
        return new Visit(kind, visitor, Arrays.asList(values));
    }

    void writeTagged(PackedWriter out) {
        out.number(tagged.size());
        new TreeMap<>(tagged).forEach((id, value) -> {
            out.number(id);
            out.text(value);
        });
    }

    static Map<Integer, String> readTagged(PackedReader in) {
        Map<Integer, String> values = new HashMap<>();
        for (int left = in.integer(); left > 0; left--) {
            values.put(in.integer(), in.text());
        }
        return values;
    }
}
