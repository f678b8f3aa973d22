package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Reads what a {@link PackedWriter} wrote. */
final class PackedReader {
    private final byte[] bytes;
    private int position;

    PackedReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Reads a row from after its first number, which must be this marker. */
    static PackedReader afterMarker(byte[] row, int marker) {
        PackedReader in = new PackedReader(row);
        int found = in.integer();
        if (found != marker) {
            throw new IllegalStateException("A row of statistics begins with " + found + " instead of " + marker);
        }
        return in;
    }

    boolean hasMore() {
        return position < bytes.length;
    }

    long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    int integer() {
        return (int) number();
    }

    String text() {
        int length = integer();
        position += length;
        return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
    }

    void skip(int length) {
        position += length;
    }

    byte[] raw(int length) {
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }
}
