package io.linkshard.create.analytics.store;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.List;

/**
 * What is kept of one visit, apart from its time and link.
 *
 * @param visitor about 26 bits of the visitor's hash, as {@link #token} makes them
 * @param values one for each {@link Dimension}, empty where it is not known
 */
public record Visit(Kind kind, int visitor, List<String> values) {
    /** Stored rows depend on the order. */
    public enum Kind {
        CLICK,
        BOT,
        LATE;

        static final List<Kind> ALL = List.of(values());
    }

    public static int token(long visitorHash) {
        return UltraLogLog.computeToken(
                Hashing.murmur3_128().hashToLong(visitorHash, (hash, sink) -> sink.putLong(hash)));
    }

    @SuppressWarnings("EnumOrdinal") // the order is the stored format
    public String value(Dimension dimension) {
        return values.get(dimension.ordinal());
    }

    public byte[] pack() {
        PackedWriter out = new PackedWriter();
        write(out);
        return out.toBytes();
    }

    /** The first byte of a packed visit of this kind, by which SQL can pick them. */
    public static int firstByte(Kind kind) {
        return Kind.ALL.indexOf(kind);
    }

    public static Visit unpack(byte[] packed) {
        return read(new PackedReader(packed));
    }

    void write(PackedWriter out) {
        out.number(firstByte(kind));
        out.number(Integer.toUnsignedLong(visitor));
        values.forEach(out::text);
    }

    static Visit read(PackedReader in) {
        Kind kind = Kind.ALL.get(in.integer());
        int visitor = in.integer();
        String[] values = new String[Dimension.ALL.size()];
        Arrays.setAll(values, i -> in.text());
        return new Visit(kind, visitor, Arrays.asList(values));
    }
}
