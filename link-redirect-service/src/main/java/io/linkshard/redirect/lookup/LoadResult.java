package io.linkshard.redirect.lookup;

import io.linkshard.common.entry.LinkEntry;
import org.jspecify.annotations.Nullable;

/**
 * The result of loading a link.
 *
 * @param entry null if there is no such link, or if that is not {@code known}
 */
public record LoadResult(@Nullable LinkEntry entry, boolean known) {
    static final LoadResult NO_LINK = new LoadResult(null, true);
    static final LoadResult UNKNOWN = new LoadResult(null, false);

    static LoadResult of(@Nullable LinkEntry entry) {
        return entry == null ? NO_LINK : new LoadResult(entry, true);
    }
}
