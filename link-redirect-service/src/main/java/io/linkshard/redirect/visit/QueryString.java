package io.linkshard.redirect.visit;

import io.linkshard.common.click.Utm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Query strings and form bodies, read without changing a byte of what is passed on. */
final class QueryString {
    /** The parameter that a QR code adds to the short URL. It is for us, and is never passed on. */
    private static final String SCAN = "_qr";

    private QueryString() {}

    static boolean isScan(String query) {
        return !query.isEmpty() && !values(query, SCAN).isEmpty();
    }

    /** The first value of each UTM parameter in the URL's query, or null if it has none. */
    static @Nullable Utm utm(String url) {
        int mark = url.indexOf('?');
        if (mark < 0 || url.indexOf("utm_", mark) < 0) {
            return null;
        }
        int hash = url.indexOf('#');
        int end = hash < 0 ? url.length() : hash;
        Map<String, String> values = new HashMap<>();
        for (String pair : pairs(url.substring(Math.min(mark + 1, end), end))) {
            int equals = pair.indexOf('=');
            if (equals > 0 && pair.startsWith("utm_")) {
                values.putIfAbsent(pair.substring(0, equals), PercentEncoding.decode(pair.substring(equals + 1), true));
            }
        }
        Utm utm = new Utm(
                values.get("utm_source"),
                values.get("utm_medium"),
                values.get("utm_campaign"),
                values.get("utm_term"),
                values.get("utm_content"));
        return utm.equals(Utm.NONE) ? null : utm;
    }

    /** The decoded values that the parameter has, in order. */
    static List<String> values(String query, String name) {
        List<String> values = new ArrayList<>();
        for (String pair : pairs(query)) {
            if (name(pair).equals(name)) {
                int equals = pair.indexOf('=');
                values.add(equals < 0 ? "" : PercentEncoding.decode(pair.substring(equals + 1), true));
            }
        }
        return values;
    }

    /** Adds the visitor's parameters ahead of the fragment, but for those whose names the destination has itself. */
    static String forward(String destination, String query) {
        if (query.isEmpty()) {
            return destination;
        }
        int hash = destination.indexOf('#');
        String base = hash < 0 ? destination : destination.substring(0, hash);
        int mark = base.indexOf('?');
        Set<String> taken = new HashSet<>();
        taken.add(SCAN);
        pairs(mark < 0 ? "" : base.substring(mark + 1)).forEach(pair -> taken.add(name(pair)));

        StringBuilder url = new StringBuilder(base);
        String separator = mark < 0 ? "?" : mark == base.length() - 1 || base.endsWith("&") ? "" : "&";
        for (String pair : pairs(query)) {
            if (!taken.contains(name(pair))) {
                PercentEncoding.appendSafely(url.append(separator), pair);
                separator = "&";
            }
        }
        return url.append(destination, base.length(), destination.length()).toString();
    }

    /** Adds a parameter ahead of the fragment, in place of any of that name. Its name and value need no escapes. */
    static String set(String url, String name, String value) {
        int hash = url.indexOf('#');
        String base = hash < 0 ? url : url.substring(0, hash);
        int mark = base.indexOf('?');
        StringBuilder changed = new StringBuilder(mark < 0 ? base : base.substring(0, mark)).append('?');
        for (String pair : pairs(mark < 0 ? "" : base.substring(mark + 1))) {
            if (!name(pair).equals(name)) {
                changed.append(pair).append('&');
            }
        }
        return changed.append(name)
                .append('=')
                .append(value)
                .append(url, base.length(), url.length())
                .toString();
    }

    private static List<String> pairs(String query) {
        List<String> pairs = new ArrayList<>();
        for (int start = 0; start < query.length(); ) {
            int ampersand = query.indexOf('&', start);
            int end = ampersand < 0 ? query.length() : ampersand;
            if (end > start) {
                pairs.add(query.substring(start, end));
            }
            start = end + 1;
        }
        return pairs;
    }

    private static String name(String pair) {
        int equals = pair.indexOf('=');
        return PercentEncoding.decode(equals < 0 ? pair : pair.substring(0, equals), true);
    }
}
