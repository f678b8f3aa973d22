package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A short link's address as a file gives it, with its scheme or without. */
record OldShortLink(String host, String code) {
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:https?://)?+([^/?#\\s]+)/([^?#]*[^/?#])/?(?:[?#].*)?");
    private static final Set<String> SHORTENERS = Set.of(
            "bit.ly", "bitly.com", "j.mp", "dub.sh", "tinyurl.com", "rebrand.ly", "t.ly", "is.gd", "ow.ly", "t.cn");

    static @Nullable OldShortLink parse(String address) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            return null;
        }
        String code = decode(parts.group(2));
        return code == null ? null : new OldShortLink(parts.group(1).toLowerCase(Locale.ROOT), code);
    }

    /** Undoes a path's percent escapes. Null if one is broken. */
    static @Nullable String decode(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    boolean onKnownShortener() {
        return SHORTENERS.contains(host);
    }
}
