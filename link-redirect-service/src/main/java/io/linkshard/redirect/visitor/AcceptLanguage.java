package io.linkshard.redirect.visitor;

import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the Accept-Language header, skipping whatever in it makes no sense. */
public final class AcceptLanguage {
    private static final int MAX_TAG = 35;

    private AcceptLanguage() {}

    /** Of the tags on offer, in lower case, the first with the highest weight. */
    public static @Nullable String best(@Nullable String header, Predicate<String> offered) {
        String best = null;
        int bestWeight = 0;
        for (int start = 0; header != null && start < header.length() && bestWeight < 1000; ) {
            int comma = header.indexOf(',', start);
            String range = header.substring(start, comma < 0 ? header.length() : comma);
            start += range.length() + 1;
            int semicolon = range.indexOf(';');
            int weight = semicolon < 0
                    ? 1000
                    : thousandths(range.substring(semicolon + 1).strip());
            String tag = (semicolon < 0 ? range : range.substring(0, semicolon))
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replace('_', '-');
            if (weight > bestWeight && isTag(tag) && offered.test(tag)) {
                best = tag;
                bestWeight = weight;
            }
        }
        return best;
    }

    /** Whether {@code tag} is {@code language} or a variety of it, as {@code fr-ca} is of {@code fr}. */
    public static boolean within(String tag, String language) {
        return tag.startsWith(language) && (tag.length() == language.length() || tag.charAt(language.length()) == '-');
    }

    private static int thousandths(String parameter) {
        if (parameter.regionMatches(true, 0, "q=1", 0, 3)) {
            return 1000;
        }
        int weight = 0;
        if (parameter.regionMatches(true, 0, "q=0.", 0, 4)) {
            for (int i = 4, unit = 100; i < parameter.length() && unit > 0; i++, unit /= 10) {
                weight += unit * Math.max(0, Character.digit(parameter.charAt(i), 10));
            }
        }
        return weight;
    }

    private static boolean isTag(String tag) {
        for (int i = 0; i < tag.length(); i++) {
            char c = tag.charAt(i);
            if (!((c >= 'a' && c <= 'z') || (i >= 2 && (c == '-' || (c >= '0' && c <= '9'))))) {
                return false;
            }
        }
        return tag.length() >= 2 && tag.length() <= MAX_TAG;
    }
}
