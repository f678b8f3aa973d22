package io.linkshard.common.click;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The ids of clicks that are handed to a destination. Like any click id, one is 16 bytes and begins with its time. Its
 * last four bytes sign the rest for one workspace, so the create service can tell a real id from a made-up one before
 * the click has come through Kafka.
 */
public final class SignedClickIds {
    private static final int TIME_BYTES = 6;
    private static final int SIGNED_BYTES = 12;
    private static final int LENGTH = 16;
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec key;

    /** @param visitorKey the installation's key for visitor hashes */
    public SignedClickIds(byte[] visitorKey) {
        key = new SecretKeySpec(visitorKey, ALGORITHM);
    }

    /** As 32 hex digits. */
    public String next(long workspaceId, long time) {
        byte[] id = ByteBuffer.allocate(LENGTH)
                .putLong(time << 16)
                .putLong(TIME_BYTES, ThreadLocalRandom.current().nextLong())
                .array();
        return HexFormat.of().formatHex(signed(workspaceId, id));
    }

    public boolean isSigned(long workspaceId, byte[] id) {
        return id.length == LENGTH && MessageDigest.isEqual(id, signed(workspaceId, id));
    }

    private byte[] signed(long workspaceId, byte[] id) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(ByteBuffer.allocate(Long.BYTES).putLong(workspaceId).array());
            mac.update(id, 0, SIGNED_BYTES);
            return ByteBuffer.allocate(LENGTH)
                    .put(id, 0, SIGNED_BYTES)
                    .put(mac.doFinal(), 0, LENGTH - SIGNED_BYTES)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
