package io.linkshard.create.analytics.ingest;

import io.linkshard.common.net.IpAddresses;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reduces the Referer and Accept-Language headers to what is counted. Nonsense becomes the empty string. */
final class HeaderValues {
    private static final int MAX_HOST = 253;

    private HeaderValues() {}

    /** The host without {@code www.}; for {@code android-app://com.slack/} and its like, the app's id. */
    static String referrerHost(@Nullable String referrer) {
        if (referrer == null) {
            return "";
        }
        int slashes = referrer.indexOf("://");
        int start = slashes > 0 && referrer.indexOf('/') > slashes ? slashes + 3 : 0;
        int end = start;
        for (; end < referrer.length() && "/?#\\".indexOf(referrer.charAt(end)) < 0; end++) {
            if (referrer.charAt(end) == '@') {
                start = end + 1;
            }
        }
        String host = referrer.substring(start, end).strip().toLowerCase(Locale.ROOT);
        if (host.startsWith("[")) {
            byte[] address = IpAddresses.parse(host);
            return address == null ? "" : IpAddresses.mask(address);
        }
        host = host.contains(":") ? host.substring(0, host.indexOf(':')) : host;
        host = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        host = host.startsWith("www.") ? host.substring(4) : host;
        boolean named = !host.isEmpty() && (slashes > 0 || host.contains("."));
        if (!named || host.length() > MAX_HOST || !host.chars().allMatch(HeaderValues::isHostCharacter)) {
            return "";
        }
        // A page served from a bare address may be the visitor's own machine.
        byte[] address = Character.isDigit(host.charAt(0)) ? IpAddresses.parse(host) : null;
        return address == null ? host : IpAddresses.mask(address);
    }

    /** {@code pt} for {@code pt-br}. */
    static String language(@Nullable String tag) {
        if (tag == null) {
            return "";
        }
        int end = 0;
        while (end < tag.length() && tag.charAt(end) >= 'a' && tag.charAt(end) <= 'z') {
            end++;
        }
        boolean whole = end == tag.length() || tag.charAt(end) == '-' || tag.charAt(end) == '_';
        return whole && (end == 2 || end == 3) ? tag.substring(0, end) : "";
    }

    private static boolean isHostCharacter(int c) {
        return Character.isLetterOrDigit(c) || c == '.' || c == '-' || c == '_';
    }
}
