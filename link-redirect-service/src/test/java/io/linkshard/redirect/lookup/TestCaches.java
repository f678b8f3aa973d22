package io.linkshard.redirect.lookup;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.util.unit.DataSize;

/** Makes caches for the tests of other packages. */
public final class TestCaches {
    private TestCaches() {}

    /** One that loads its links from the map. */
    public static NodeCache of(Map<LinkKey, LinkEntry> links) {
        return new NodeCache(
                new NodeCacheSettings(DataSize.ofMegabytes(1)),
                (key, minVersions, requestId) -> CompletableFuture.completedFuture(LoadResult.of(links.get(key))),
                new SimpleMeterRegistry());
    }
}
