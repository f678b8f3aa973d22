package io.linkshard.redirect.upstream;

import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks for visits to limited links, several in a call. */
final class GrantBatcher {
    private static final int WORTH_A_CALL = 8;

    private final InternalEndpoint<Grant.Response> singles;
    private final InternalEndpoint<Grant.BatchResponse> batches;
    private final Duration patience;
    private final CallBatcher<Grant.Request, Grant.Response> batcher;

    GrantBatcher(InternalEndpoint.Dependencies dependencies) {
        int calls = dependencies.settings().maxGrants();
        patience = dependencies.settings().timeout().dividedBy(4);
        singles = new InternalEndpoint<>("grants", InternalApi.GRANT, Grant.Response.class, calls, dependencies);
        batches = new InternalEndpoint<>(
                "grant_batches", InternalApi.GRANT_BATCH, Grant.BatchResponse.class, calls, dependencies);
        batcher = new CallBatcher<>(
                new CallBatcher.Limits(calls, Grant.MAX_BATCH, WORTH_A_CALL),
                dependencies.settings(),
                dependencies.timer(),
                (one, other) -> true,
                this::call);
    }

    CompletableFuture<Grant.Response> grant(Grant.Request request, String requestId) {
        return batcher.ask(request, requestId).thenApply(Optional::orElseThrow);
    }

    /**
     * A batch that fails or is slow is asked for again one by one, which spends nothing twice. One slow MySQL server would
     * otherwise hold up the links of all, and release 0.1.0 refuses every batch.
     */
    private CompletableFuture<List<CompletableFuture<Grant.Response>>> call(
            List<Grant.Request> requests, String requestId) {
        if (requests.size() == 1) {
            List<CompletableFuture<Grant.Response>> lone = oneByOne(requests, requestId);
            return lone.get(0).handle((grant, failure) -> lone);
        }
        return batches.post(new Grant.BatchRequest(requests), requestId, false)
                .thenApply(batch -> batch.responses().stream()
                        .map(CompletableFuture::completedFuture)
                        .toList())
                .orTimeout(patience.toNanos(), TimeUnit.NANOSECONDS)
                .exceptionally(failure -> oneByOne(requests, requestId));
    }

    /** A grant whose answer was lost has spent a click, so it is worth a second wait. */
    private List<CompletableFuture<Grant.Response>> oneByOne(List<Grant.Request> requests, String requestId) {
        return requests.stream()
                .map(request -> singles.post(request, requestId, true))
                .toList();
    }
}
