package io.linkshard.redirect.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Adds the rest of a visitor's path to a destination's. The result stays on that host, and under that path. */
final class ForwardedPath {

    /** Servers differ in what they take for a slash, and in what they drop from a segment before they resolve it. */
    private static final Pattern PARENT =
            Pattern.compile("(?:^|[/\\\\])[\\x00-\\x20]*+\\.[\\x00-\\x20]*+\\.[.\\x00-\\x20]*+(?:$|[/\\\\;?#])");

    /** A proxy and the server behind it may each decode a path. */
    private static final int DECODINGS = 3;

    private ForwardedPath() {}

    /** Whether no reading of the path, which is as it was sent, has a segment that climbs. */
    static boolean isSafe(String path) {
        String text = path;
        for (int i = 0; i < DECODINGS; i++) {
            String decoded = Normalizer.normalize(PercentEncoding.decode(text, false), Normalizer.Form.NFKC);
            // Bytes that are no UTF-8 may be an overlong dot.
            if (decoded.indexOf(0xFFFD) >= 0 || PARENT.matcher(decoded).find()) {
                return false;
            }
            text = new String(decoded.getBytes(UTF_8), ISO_8859_1);
        }
        return true;
    }

    /**
     * A destination with no host, such as {@code mailto:}, has no path to add to.
     *
     * @param rest begins with a slash, and {@link #isSafe}
     */
    static String append(String destination, String rest) {
        int end = 0;
        while (end < destination.length() && destination.charAt(end) != '?' && destination.charAt(end) != '#') {
            end++;
        }
        int host = destination.indexOf(':') + 3;
        if (!destination.startsWith("://", host - 3) || host >= end) {
            return destination;
        }
        int start = 0;
        while (rest.startsWith("/", start)) {
            start++;
        }
        StringBuilder url = new StringBuilder().append(destination, 0, end);
        PercentEncoding.appendSafely(
                url.append(destination.charAt(end - 1) == '/' ? "" : "/"),
                rest.substring(start).replace("\\", "%5C"));
        return url.append(destination, end, destination.length()).toString();
    }
}
