package io.linkshard.create.analytics.store;

import java.nio.ByteBuffer;

/** A click's id as stored: 16 bytes, of which the first 6 are its time in milliseconds. */
public final class ClickIds {
    private ClickIds() {}

    public static long time(byte[] id) {
        return ByteBuffer.wrap(id).getLong() >>> 16;
    }

    /** The lowest id that a click at this time can have. */
    public static byte[] firstAt(long time) {
        return ByteBuffer.allocate(16).putLong(time << 16).array();
    }
}
