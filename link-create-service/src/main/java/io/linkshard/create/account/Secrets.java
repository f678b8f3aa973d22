package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Digests;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes keys and passwords. A key is long and random, so a fast hash is enough to keep it out of the database. */
final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static String newKey() {
        return "lsk_" + hex(24);
    }

    static String newPassword() {
        return hex(12);
    }

    static String hash(String key) {
        return HexFormat.of().formatHex(Digests.sha256(key.getBytes(UTF_8)));
    }

    /** Nothing of a key that an operator chose, which may be short. */
    static String hint(String key) {
        return key.matches("lsk_[0-9a-f]{48}") ? key.substring(0, 10) : "";
    }

    private static String hex(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
