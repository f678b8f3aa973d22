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
public final class CreateClient {
    private final Endpoint<Changes.Response> changes;
    private final Endpoint<Grant.Response> grants;
    private final Endpoint<Grant.Response> passwords;
    private final Endpoint<BlockCheck.Response> blockChecks;

    CreateClient(Endpoint.Wiring wiring) {
        changes = new Endpoint<>("changes", InternalApi.CHANGES, Changes.Response.class, 1, wiring);
        int connections = wiring.settings().maxGrants();
        grants = new Endpoint<>("grants", InternalApi.GRANT, Grant.Response.class, connections, wiring);
        // Passwords are slow to check, and guessers must not hold up the links that have none.
        passwords = new Endpoint<>("passwords", InternalApi.GRANT, Grant.Response.class, connections, wiring);
        blockChecks = new Endpoint<>(
                "block_checks",
                InternalApi.BLOCK_CHECK,
                BlockCheck.Response.class,
                wiring.settings().maxResolves(),
                wiring);
    }

    public static String newRequestId() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    public CompletableFuture<Changes.Response> changes(Changes.Request request) {
        return changes.post(request, newRequestId(), false);
    }

    /** A grant whose answer was lost has spent a click, so it is worth a second wait. */
    public CompletableFuture<Grant.Response> grant(Grant.Request request, String requestId) {
        return (request.password() == null ? grants : passwords).post(request, requestId, true);
    }

    public CompletableFuture<BlockCheck.Response> checkBlock(BlockCheck.Request request, String requestId) {
        return blockChecks.post(request, requestId, false);
    }
}
