package io.linkshard.create.platform.mysql;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Message digests that every JVM has. */
public final class Digests {
    private Digests() {}

    /** Of the parts, one after the other. */
    public static byte[] sha256(byte[]... parts) {
        return digest("SHA-256", parts);
    }

    public static byte[] md5(byte[]... parts) {
        return digest("MD5", parts);
    }

    /** For input that is too large to hold in one piece. */
    public static MessageDigest newSha256() {
        return newDigest("SHA-256");
    }

    private static byte[] digest(String algorithm, byte[][] parts) {
        MessageDigest digest = newDigest(algorithm);
        for (byte[] part : parts) {
            digest.update(part);
        }
        return digest.digest();
    }

    private static MessageDigest newDigest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
