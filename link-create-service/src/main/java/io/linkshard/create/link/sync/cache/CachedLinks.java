package io.linkshard.create.link.sync.cache;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cache needs from the links themselves. */
public interface CachedLinks {
    /** The entries of these links of one shard, as they stand now. */
    Map<LinkKey, LinkEntry> entries(int shard, Collection<LinkKey> keys);

    /** The next keys of a shard in order, without those past retention. */
    List<LinkKey> keysAfter(int shard, @Nullable LinkKey last, int limit);
}
