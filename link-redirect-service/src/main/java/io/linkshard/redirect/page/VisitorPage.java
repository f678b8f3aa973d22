package io.linkshard.redirect.page;

import java.util.Locale;

/** Each is a file of this name, which the operator may replace. */
public enum VisitorPage {
    NOT_FOUND,
    GONE,
    UNAVAILABLE,
    /** Shows nothing of the destination, and has one button to go on. */
    NEUTRAL,
    PASSWORD,
    PREVIEW;

    String fileName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
