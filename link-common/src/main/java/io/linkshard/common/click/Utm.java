package io.linkshard.common.click;

import org.jspecify.annotations.Nullable;

/**
 * The UTM parameters of the URL that a visitor was sent to, decoded. Each is cut to {@value #MAX_LENGTH} characters and
 * has no space at its ends. One that is absent or blank is null.
 */
public record Utm(
        @Nullable String source,
        @Nullable String medium,
        @Nullable String campaign,
        @Nullable String term,
        @Nullable String content) {

    public static final int MAX_LENGTH = 255;

    public static final Utm NONE = new Utm(null, null, null, null, null);

    public Utm {
        source = clean(source);
        medium = clean(medium);
        campaign = clean(campaign);
        term = clean(term);
        content = clean(content);
    }

    private static @Nullable String clean(@Nullable String value) {
        if (value == null || value.isBlank()) {
            return null;
        }
        String text = value.strip();
        return text.codePointCount(0, text.length()) <= MAX_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)).strip();
    }
}
