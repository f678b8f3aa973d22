package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Digests;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secrets in links that work once. One is long and random, so a fast hash keeps it out of the database. */
public final class SecretTokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private SecretTokens() {}

    public static String generate() {
        return HexFormat.of().formatHex(randomBytes(24));
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public static String hash(String token) {
        return HexFormat.of().formatHex(Digests.sha256(token.getBytes(UTF_8)));
    }
}
