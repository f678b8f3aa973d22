package io.linkshard.redirect.lookup;

import io.linkshard.common.code.LinkKey;
import java.util.concurrent.CompletableFuture;

/** Loads a link that this node does not have. */
interface LinkLoader {
    /** Always completes, and soon. Redis's answers count only if {@code minVersions} finds them fresh. */
    CompletableFuture<LoadResult> load(LinkKey key, MinVersions minVersions, String requestId);
}
