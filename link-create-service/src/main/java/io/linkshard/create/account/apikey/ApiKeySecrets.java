package io.linkshard.create.account.apikey;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Digests;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secrets of keys. One is long and random, so a fast hash is enough to keep it out of the database. */
public final class ApiKeySecrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private ApiKeySecrets() {}

    public static String generate() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return "lsk_" + HexFormat.of().formatHex(bytes);
    }

    static String hash(String secret) {
        return HexFormat.of().formatHex(Digests.sha256(secret.getBytes(UTF_8)));
    }

    /** The first characters, to tell keys apart. Empty for a secret that an operator chose, which may be short. */
    static String hint(String secret) {
        return secret.matches("lsk_[0-9a-f]{48}") ? secret.substring(0, 10) : "";
    }
}
