package io.linkshard.redirect.upstream;

import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks for visits to limited links, several in a call. A grant whose answer was lost has spent a click, so it is worth a second wait. */
final class GrantBatcher {
    private static final int WORTH_A_CALL = 8;

    private final InternalEndpoint<Grant.Response> singles;
    private final InternalEndpoint<Grant.BatchResponse> batches;
    private final CallBatcher<Grant.Request, Grant.Response> batcher;

    GrantBatcher(InternalEndpoint.Dependencies dependencies) {
        int calls = dependencies.settings().maxGrants();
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

    /** One visit that cannot be decided has its whole batch refused, and release 0.1.0 refuses every batch. */
    private CompletableFuture<List<Optional<Grant.Response>>> call(List<Grant.Request> requests, String requestId) {
        if (requests.size() == 1) {
            return oneByOne(requests, requestId);
        }
        return batches.post(new Grant.BatchRequest(requests), requestId, true)
                .thenApply(batch -> batch.responses().stream().map(Optional::of).toList())
                .exceptionallyCompose(failure -> failure.getCause() instanceof ErrorStatusException
                        ? oneByOne(requests, requestId)
                        : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<List<Optional<Grant.Response>>> oneByOne(List<Grant.Request> requests, String requestId) {
        List<CompletableFuture<Optional<Grant.Response>>> answers = requests.stream()
                .map(request ->
                        singles.post(request, requestId, true).handle((grant, failure) -> Optional.ofNullable(grant)))
                .toList();
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> answers.stream().map(CompletableFuture::join).toList());
    }
}
