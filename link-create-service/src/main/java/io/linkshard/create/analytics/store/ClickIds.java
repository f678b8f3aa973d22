package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.web.Page;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A click's id as stored: 16 bytes, of which the first 6 are its time in milliseconds. */
public final class ClickIds {
    private ClickIds() {}

    public static long time(byte[] id) {
        return ByteBuffer.wrap(id).getLong() >>> 16;
    }

    /** As the API shows it, which is also the cursor of a list of clicks. */
    public static String format(byte[] id) {
        return HexFormat.of().formatHex(id);
    }

    public static byte[] parse(String id) {
        return HexFormat.of().parseHex(id);
    }

    /** The highest id that a click before this time can have. No click has the time 0. */
    public static byte[] lastBefore(long time) {
        return ByteBuffer.allocate(16)
                .putLong((Math.max(1, time) << 16) - 1)
                .putLong(-1)
                .array();
    }

    /** The lowest id that a click at this time can have. */
    public static byte[] firstAt(long time) {
        return ByteBuffer.allocate(16).putLong(time << 16).array();
    }

    /** No cursor, or an empty one, means the first page. */
    public static void checkCursor(@Nullable String cursor) {
        if (cursor != null && !cursor.isEmpty() && !cursor.matches("[0-9a-f]{32}")) {
            throw Page.badCursor();
        }
    }
}
