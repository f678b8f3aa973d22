package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.web.Page;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Comparator;

/** A place in the order of lists. The key settles the order of links that were made in the same millisecond. */
record ListPosition(long createdAt, LinkKey key) {
    static final Comparator<ListPosition> NEWEST_FIRST = Comparator.comparingLong(ListPosition::createdAt)
            .thenComparing(ListPosition::key)
            .reversed();

    static ListPosition ofCursor(String cursor) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
            return new ListPosition(
                    bytes.getLong(),
                    LinkKey.of(bytes.getInt(), UTF_8.decode(bytes).toString()));
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw Page.badCursor();
        }
    }

    String cursor() {
        byte[] code = key.code().value().getBytes(UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + code.length)
                .putLong(createdAt)
                .putInt(key.domainId())
                .put(code);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }
}
