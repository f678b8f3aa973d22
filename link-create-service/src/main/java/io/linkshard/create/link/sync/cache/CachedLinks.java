package io.linkshard.create.link.sync.cache;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cache needs from the links themselves. */
public interface CachedLinks {
    /** The entries of these links of one shard, as they stand now. A link that cannot be read is left out. */
    Map<LinkKey, LinkEntry> entries(int shard, Collection<LinkKey> keys);

    /** Cuts the keys, in their order, into runs whose links are small enough to hold in memory together. */
    List<List<LinkKey>> batches(List<LinkKey> keys);

    /** The next keys of a shard in order, without those past retention. */
    List<LinkKey> keysAfter(int shard, @Nullable LinkKey last, int limit);
}
