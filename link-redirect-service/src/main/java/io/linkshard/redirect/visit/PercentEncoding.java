package io.linkshard.redirect.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Percent-encoding of text that holds one byte a character, as it comes off the wire. Nothing in it is an error. */
final class PercentEncoding {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private PercentEncoding() {}

    static String decode(String text, boolean plusIsSpace) {
        int plain = 0;
        while (plain < text.length() && text.charAt(plain) < 0x80 && text.charAt(plain) != '%') {
            plain++;
        }
        if (plain == text.length()) {
            return plusIsSpace ? text.replace('+', ' ') : text;
        }
        byte[] bytes = new byte[text.length()];
        int length = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '%'
                    && i + 2 < text.length()
                    && HexFormat.isHexDigit(text.charAt(i + 1))
                    && HexFormat.isHexDigit(text.charAt(i + 2))) {
                bytes[length++] = (byte) HexFormat.fromHexDigits(text, i + 1, i + 3);
                i += 2;
            } else {
                bytes[length++] = (byte) (plusIsSpace && c == '+' ? ' ' : c);
            }
        }
        return new String(bytes, 0, length, UTF_8);
    }

    /** Appends the text as it is, but for the bytes that cannot stand in a Location header. */
    static void appendSafely(StringBuilder url, String text) {
        for (int i = 0; i < text.length(); i++) {
            int c = text.charAt(i) & 0xff;
            if (c <= ' ' || c >= 0x7f || c == '"' || c == '<' || c == '>') {
                url.append('%').append(HEX.toHexDigits((byte) c));
            } else {
                url.append((char) c);
            }
        }
    }
}
