package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that reports, lists and exports ask of the store of clicks. Every method gives the same visits for the same scope
 * and filter, and one that cannot give them all fails or says so. {@code ClickReaderContract} holds an implementation to
 * that. No connection is held while a handler runs.
 */
public interface ClickReader {

    /** Fails as "too costly" if it would have to look at too many visits. */
    ClickCounts count(ClickScope scope, CountQuery query);

    /**
     * Up to {@code limit} of a link's visits, newest first. A page may be shorter and still have a cursor. Fails as
     * {@link #count} does.
     */
    Page<LoggedClick> page(LinkKey link, ClickFilter filter, @Nullable String cursor, int limit);

    /** Hands over the visits of these links, link by link and newest first. */
    <T> void forEach(List<T> links, Function<T, LinkKey> keyOf, ClickFilter filter, BiConsumer<T, LoggedClick> handler);

    /** Hands over the scope's visits in no order, a few thousand at a time and never none. */
    void walk(ClickScope scope, ClickFilter filter, Consumer<List<LoggedClick>> handler);

    /**
     * Null if the click log still has all of the scope's visits in this range. Otherwise retention may have removed some,
     * all from before the time that is returned.
     */
    @Nullable
    Instant completeFrom(ClickScope scope, Instant from, Instant to);
}
