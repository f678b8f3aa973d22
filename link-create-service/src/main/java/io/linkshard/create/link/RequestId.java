package io.linkshard.create.link;

import io.linkshard.create.platform.mysql.Digests;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** 128 bits that name the making of one link. A retry with the same id finds that link and makes no other. */
public record RequestId(long high, long low) {
    private static final SecureRandom RANDOM = new SecureRandom();

    public static RequestId random() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return of(bytes);
    }

    /** From the first 16 of the bytes. */
    public static RequestId of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new RequestId(buffer.getLong(0), buffer.getLong(8));
    }

    /** The id of one item of this request. */
    public RequestId item(long index) {
        return of(Digests.sha256(
                bytes(), ByteBuffer.allocate(Long.BYTES).putLong(index).array()));
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    }
}
