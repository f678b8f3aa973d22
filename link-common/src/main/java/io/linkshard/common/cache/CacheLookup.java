package io.linkshard.common.cache;

import io.linkshard.common.entry.LinkEntry;
import org.jspecify.annotations.Nullable;

/**
 * What Redis knows of a code. The caller checks that {@code epoch} is its own before it trusts any of this, and that
 * {@code position} and the entry's version are not behind an edit it has heard of.
 *
 * @param position every entry of the shard reflects the change log up to here
 */
public record CacheLookup(
        Kind kind, long epoch, long position, @Nullable LinkEntry entry) {
    public enum Kind {
        /** The entry is here. */
        ENTRY,
        /** There is no such link, says a filter that is known to be complete. */
        FILTERED,
        /** There is no such link, says a null marker in a shard that is known to be complete. */
        NULL_MARKER,
        /** The caller now holds the lock, and should ask the create service and then fill or release. */
        LOCKED,
        /** As {@link #LOCKED}, and a complete filter said "maybe": if there is no link, that was a false positive. */
        LOCKED_PAST_FILTER,
        /** Someone else holds the lock: look again shortly. */
        BUSY,
        /** Redis has lost the shard or is out of memory: ask the create service, and fill nothing. */
        UNUSABLE
    }
}
