package io.linkshard.redirect.lookup;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.internal.BlockCheck;
import io.linkshard.redirect.upstream.CreateServiceClient;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * Finds out whether a limited or password link leads to a blocked host, which its entry does not show. The create
 * service is asked once for each version of the link and of the deny list.
 */
@Component
public final class BlockChecker {
    private final CreateServiceClient create;
    private final AsyncCache<Key, BlockCheck.Response> answers =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).buildAsync();

    private record Key(BlockCheck.Request request, long linkVersion) {}

    BlockChecker(CreateServiceClient create) {
        this.create = create;
    }

    /**
     * False if the create service does not answer. That reveals no destination, since a grant checks the list again.
     */
    public CompletableFuture<Boolean> isBlocked(DirectoryIndex index, LinkKey key, LinkEntry entry, String requestId) {
        if (!index.hasBlockedHosts()) {
            return CompletableFuture.completedFuture(false);
        }
        var request = new BlockCheck.Request(key.domainId(), key.code().value(), index.version());
        // The cache keeps no null, so the next visitor asks again after a failure.
        return answers.get(
                        new Key(request, entry.version()),
                        (same, executor) ->
                                create.checkBlock(request, requestId).exceptionally(failure -> null))
                .thenApply(answer -> answer != null && answer.blocked());
    }
}
