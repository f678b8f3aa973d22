package io.linkshard.common.net;

import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code Forwarded} header of RFC 7239 from the right. Its left end is the client's own text, where a quote
 * that is never closed would swallow what the proxies added.
 */
final class ForwardedHeader {
    static final String NAME = "forwarded";

    private ForwardedHeader() {}

    /** The last separator before {@code end} that is outside quotes, or -1. */
    static int lastSeparator(String text, char separator, int end) {
        boolean quoted = false;
        for (int i = end - 1; i >= 0; i--) {
            char c = text.charAt(i);
            // Seen from inside, the opening quote follows "=", and any other follows a backslash.
            if (c == '"' && !(quoted && i > 0 && text.charAt(i - 1) == '\\')) {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                return i;
            }
        }
        return -1;
    }

    /** The {@code for} of one element. Null if it has none, or a name such as {@code unknown} or {@code _hidden}. */
    static byte @Nullable [] address(String element) {
        for (int end = element.length(); end > 0; ) {
            int semicolon = lastSeparator(element, ';', end);
            String pair = element.substring(semicolon + 1, end).strip();
            if (pair.regionMatches(true, 0, "for=", 0, 4)) {
                return IpAddresses.parse(pair.substring(4).replace("\"", ""));
            }
            end = semicolon;
        }
        return null;
    }
}
