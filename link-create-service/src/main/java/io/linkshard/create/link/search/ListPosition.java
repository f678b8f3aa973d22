package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.web.Page;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Comparator;

/**
 * A place in the order of a list. The key settles the order of links with the same value.
 *
 * @param value when the link was made, or see {@link LinkOrder#CLICKED}
 */
record ListPosition(long value, LinkKey key) {
    static final Comparator<ListPosition> ASCENDING =
            Comparator.comparingLong(ListPosition::value).thenComparing(ListPosition::key);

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
                .putLong(value)
                .putInt(key.domainId())
                .put(code);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }
}
