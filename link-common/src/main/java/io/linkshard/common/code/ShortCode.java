package io.linkshard.common.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What follows the host in a short link: letters and digits of any script, emoji, {@code -} and {@code _}. Between
 * those it may have {@code .}, {@code +} and {@code &}, and {@code /} to divide it into segments.
 */
public record ShortCode(String value) implements Comparable<ShortCode> {
    public static final int MAX_LENGTH = 190;

    /** In UTF-8, which is the width of every column that holds a code. */
    public static final int MAX_BYTES = 4 * MAX_LENGTH;

    /** A visitor's path costs a look-up for each segment that could end a code. */
    public static final int MAX_SEGMENTS = 16;

    private static final int MAX_BASIC_LENGTH = 64;

    /** Paths that the services use themselves, so that one host name can serve both. */
    private static final Set<String> RESERVED =
            Set.of("api", "create", "console", "internal", "actuator", "robots.txt", "favicon.ico");

    /** Why a text cannot be a code. */
    public enum Fault {
        LENGTH,
        CHARACTERS,
        SEGMENTS,
        RESERVED
    }

    public static final class InvalidCodeException extends IllegalArgumentException {
        private final Fault fault;

        private InvalidCodeException(Fault fault) {
            super(
                    switch (fault) {
                        case LENGTH -> "must be 1 to " + MAX_LENGTH + " characters long";
                        case CHARACTERS ->
                            "may hold only letters, digits, emoji, '-', '_' and, between them, '.', '/', '+' and '&'";
                        case SEGMENTS -> "may have at most " + MAX_SEGMENTS + " segments";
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
        return inApiPath().replace("%2F", "/").replace("%2B", "+").replace("%26", "&");
    }

    /** The code as one segment of a path, or as a parameter's value. */
    public String inApiPath() {
        return URLEncoder.encode(value, UTF_8);
    }

    /** Whether release 0.1.0 takes this code too. It fails on a whole message that names any other. */
    public boolean isBasic() {
        return value.codePointCount(0, value.length()) <= MAX_BASIC_LENGTH
                && value.codePoints().allMatch(c -> isWordCharacter(c) || isMark(c) || c == '.');
    }

    /** What all spellings that differ only in case have in common. Null if that is a reserved word. */
    public @Nullable ShortCode folded() {
        StringBuilder folded = new StringBuilder(value.length());
        value.codePoints().forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return parseOrNull(folded.toString());
    }

    /** Whether the character can stand somewhere in a code. */
    public static boolean mayHold(int c) {
        return isWordCharacter(c) || c == '.' || c == '/' || c == '+' || c == '&' || isMark(c) || Emoji.isPart(c);
    }

    /** Letters, digits, {@code -} and {@code _}, which can stand anywhere in a code. */
    public static boolean isWordCharacter(int c) {
        return Character.isLetterOrDigit(c) || c == '-' || c == '_';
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
        int segments = 1;
        int previous = '/';
        for (int i = 0; i < code.length(); ) {
            int c = code.codePointAt(i);
            int next = i + Character.charCount(c);
            boolean inner = i > 0 && next < code.length();
            boolean allowed = switch (c) {
                case '/' -> inner && previous != '/' && previous != '.';
                case '.' -> inner && previous != '/';
                case '+', '&' -> inner;
                default ->
                    isWordCharacter(c)
                            || Emoji.isPicture(c)
                            || (previous != '/' && isMark(c))
                            || (Emoji.isPart(c) && Emoji.isPart(previous));
            };
            if (!allowed) {
                return Fault.CHARACTERS;
            }
            segments += c == '/' ? 1 : 0;
            previous = c;
            i = next;
        }
        if (segments > MAX_SEGMENTS) {
            return Fault.SEGMENTS;
        }
        return RESERVED.contains(segments == 1 ? code : code.substring(0, code.indexOf('/'))) ? Fault.RESERVED : null;
    }

    /** Devanagari, Thai and many other scripts cannot spell a word without their combining marks. */
    public static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
