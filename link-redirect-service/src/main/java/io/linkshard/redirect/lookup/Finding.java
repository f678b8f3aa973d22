package io.linkshard.redirect.lookup;

import io.linkshard.common.entry.LinkEntry;
import org.jspecify.annotations.Nullable;

/**
 * How the search for a link ended.
 *
 * @param entry null if there is no such link, or if that is not {@code known}
 */
public record Finding(@Nullable LinkEntry entry, boolean known) {
    static final Finding NO_LINK = new Finding(null, true);
    static final Finding UNKNOWN = new Finding(null, false);

    static Finding of(@Nullable LinkEntry entry) {
        return entry == null ? NO_LINK : new Finding(entry, true);
    }
}
