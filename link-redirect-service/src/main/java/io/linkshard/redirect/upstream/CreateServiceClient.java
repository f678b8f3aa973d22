package io.linkshard.redirect.upstream;

import io.linkshard.common.internal.BlockCheck;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/** The create service's change feed, grants and block checks. */
@Component
public final class CreateServiceClient {
    private final InternalEndpoint<Changes.Response> changes;
    private final GrantBatcher grants;
    private final InternalEndpoint<Grant.Response> passwords;
    private final InternalEndpoint<BlockCheck.Response> blockChecks;

    CreateServiceClient(InternalEndpoint.Dependencies dependencies) {
        changes = new InternalEndpoint<>("changes", InternalApi.CHANGES, Changes.Response.class, 1, dependencies);
        int connections = dependencies.settings().maxGrants();
        grants = new GrantBatcher(dependencies);
        // Passwords are slow to check, and guessers must not hold up the links that have none.
        passwords =
                new InternalEndpoint<>("passwords", InternalApi.GRANT, Grant.Response.class, connections, dependencies);
        blockChecks = new InternalEndpoint<>(
                "block_checks",
                InternalApi.BLOCK_CHECK,
                BlockCheck.Response.class,
                dependencies.settings().maxResolves(),
                dependencies);
    }

    public static String newRequestId() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    public CompletableFuture<Changes.Response> changes(Changes.Request request) {
        return changes.post(request, newRequestId(), false);
    }

    public CompletableFuture<Grant.Response> grant(Grant.Request request, String requestId) {
        return request.password() == null ? grants.grant(request, requestId) : passwords.post(request, requestId, true);
    }

    public CompletableFuture<BlockCheck.Response> checkBlock(BlockCheck.Request request, String requestId) {
        return blockChecks.post(request, requestId, false);
    }
}
