package io.linkshard.create.account.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.SecretTokens;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** The codes of RFC 6238, with the parameters that every authenticator app has: SHA-1, six digits and 30 seconds. */
public final class Totp {
    private static final int STEP_SECONDS = 30;

    private Totp() {}

    /** 160 bits, in Base32. */
    public static String newSecret() {
        return new Base32().encodeToString(SecretTokens.randomBytes(20));
    }

    /** What an app reads from the QR code. */
    public static String uri(String secret, String username) {
        return "otpauth://totp/Linkshard:" + URLEncoder.encode(username, UTF_8) + "?secret=" + secret
                + "&issuer=Linkshard";
    }

    /** The time step that has this code. The one before and the one after count, for clocks that are a little off. */
    static OptionalLong stepOf(String secret, String typed, Instant now) {
        long step = now.getEpochSecond() / STEP_SECONDS;
        return LongStream.of(step + 1, step, step - 1)
                .filter(near -> MessageDigest.isEqual(code(secret, near).getBytes(UTF_8), typed.getBytes(UTF_8)))
                .findFirst();
    }

    static String code(String secret, long step) {
        byte[] hash = new HmacUtils(HmacAlgorithms.HMAC_SHA_1, new Base32().decode(secret))
                .hmac(ByteBuffer.allocate(Long.BYTES).putLong(step).array());
        int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
        return String.format(Locale.ROOT, "%06d", number % 1_000_000);
    }
}
