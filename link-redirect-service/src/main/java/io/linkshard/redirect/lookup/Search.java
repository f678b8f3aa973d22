package io.linkshard.redirect.lookup;

import io.linkshard.common.code.LinkKey;
import java.util.concurrent.CompletableFuture;

/** A look for a link beyond this node. */
interface Search {
    /** Always completes, and soon. Redis's answers count only where {@code floors} believes them. */
    CompletableFuture<Finding> find(LinkKey key, Floors floors, String requestId);
}
