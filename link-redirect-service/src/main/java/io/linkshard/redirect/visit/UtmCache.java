package io.linkshard.redirect.visit;

import io.linkshard.common.click.Utm;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Remembers the UTM values of the queries that were seen last. A campaign's links share one. */
final class UtmCache {
    private static final int SLOTS = 1024;
    private static final int MAX_QUERY = 512;

    /** Threads may overwrite each other's, which only costs a second reading. */
    private static final AtomicReferenceArray<@Nullable Known> KNOWN = new AtomicReferenceArray<>(SLOTS);

    private record Known(String query, @Nullable Utm utm) {}

    private UtmCache() {}

    /** As {@link QueryString#utm}. */
    static @Nullable Utm of(String url) {
        int mark = url.indexOf('?');
        if (mark < 0 || url.length() - mark > MAX_QUERY || url.indexOf('#') >= 0) {
            return QueryString.utm(url);
        }
        String query = url.substring(mark);
        int slot = query.hashCode() & (SLOTS - 1);
        Known known = KNOWN.get(slot);
        if (known == null || !known.query().equals(query)) {
            known = new Known(query, QueryString.utm(query));
            KNOWN.lazySet(slot, known);
        }
        return known.utm();
    }
}
