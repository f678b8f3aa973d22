package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Writes the numbers and strings of a packed row. */
final class PackedWriter {
    private byte[] bytes = new byte[128];
    private int size;

    /** Seven bits a byte, lowest first. */
    void number(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    void text(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        number(encoded.length);
        raw(encoded);
    }

    void raw(byte[] value) {
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
    }

    int size() {
        return size;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
        }
    }
}
