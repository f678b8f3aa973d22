package io.linkshard.common.entry;

import java.util.Set;

/** Host names within destinations that the create service has already brought to their stored form. */
public final class Hosts {
    private Hosts() {}

    /** The host without user, port or final dot; empty for a URL that has none, such as {@code tel:}. */
    public static String of(String url) {
        int colon = url.indexOf(':');
        if (!url.startsWith("//", colon + 1)) {
            return "";
        }
        int start = colon + 3;
        int end = start;
        while (end < url.length() && "/?#".indexOf(url.charAt(end)) < 0) {
            end++;
        }
        String host = url.substring(Math.max(start, url.lastIndexOf('@', end - 1) + 1), end);
        int port = host.lastIndexOf(':');
        if (port > host.lastIndexOf(']')) {
            host = host.substring(0, port);
        }
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }

    /** Whether the host is one of the listed ones or a subdomain of one. */
    public static boolean coveredBy(String host, Set<String> listed) {
        String rest = host;
        while (!listed.contains(rest)) {
            int dot = rest.indexOf('.');
            if (dot < 0) {
                return false;
            }
            rest = rest.substring(dot + 1);
        }
        return true;
    }
}
