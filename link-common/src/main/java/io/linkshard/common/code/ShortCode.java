package io.linkshard.common.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What follows the slash in a short link: 1 to 64 letters or digits of any script, {@code -}, {@code _} and inner dots.
 */
public record ShortCode(String value) implements Comparable<ShortCode> {
    public static final int MAX_LENGTH = 64;

    /** Paths that the services use themselves, so that one host name can serve both. */
    private static final Set<String> RESERVED =
            Set.of("api", "create", "console", "internal", "actuator", "robots.txt", "favicon.ico");

    /** Why a text cannot be a code. */
    public enum Fault {
        LENGTH,
        CHARACTERS,
        RESERVED
    }

    public static final class InvalidCodeException extends IllegalArgumentException {
        private final Fault fault;

        private InvalidCodeException(Fault fault) {
            super(
                    switch (fault) {
                        case LENGTH -> "must be 1 to " + MAX_LENGTH + " characters long";
                        case CHARACTERS -> "may hold only letters, digits, '-', '_' and, between them, '.'";
                        case RESERVED -> "is reserved for the service's own pages";
                    });
            this.fault = fault;
        }

        public Fault fault() {
            return fault;
        }
    }

    /** @throws InvalidCodeException with the reason */
    public ShortCode {
        value = normalize(value);
        Fault fault = validationError(value);
        if (fault != null) {
            throw new InvalidCodeException(fault);
        }
    }

    /** The code, or null for text that no link can have as its code. */
    public static @Nullable ShortCode parseOrNull(String text) {
        String normal = normalize(text);
        return validationError(normal) == null ? new ShortCode(normal) : null;
    }

    public int shard() {
        return Shards.of(this);
    }

    /** The code as it stands in a URL's path: percent-encoded where it is not ASCII. */
    public String inPath() {
        return URLEncoder.encode(value, UTF_8);
    }

    /** The order of the UTF-8 bytes, which is the order MySQL keeps codes in. */
    @Override
    public int compareTo(ShortCode other) {
        return Arrays.compareUnsigned(value.getBytes(UTF_8), other.value.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return value;
    }

    private static String normalize(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    private static @Nullable Fault validationError(String code) {
        if (code.isEmpty() || code.codePointCount(0, code.length()) > MAX_LENGTH) {
            return Fault.LENGTH;
        }
        for (int i = 0; i < code.length(); ) {
            int c = code.codePointAt(i);
            boolean allowed = Character.isLetterOrDigit(c)
                    || c == '-'
                    || c == '_'
                    || (c == '.' && i > 0 && i < code.length() - 1)
                    || (i > 0 && isMark(c));
            if (!allowed) {
                return Fault.CHARACTERS;
            }
            i += Character.charCount(c);
        }
        return RESERVED.contains(code) ? Fault.RESERVED : null;
    }

    /** Devanagari, Thai and many other scripts cannot spell a word without their combining marks. */
    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
