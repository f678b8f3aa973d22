package io.linkshard.redirect.upstream;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Asks the create service for links that no cache has, several in a call. */
@Component
public final class ResolveBatcher {
    private static final Reply UNKNOWN = new Reply(0, new Resolve.Answer(null, true));
    private static final int WORTH_A_CALL = 32;

    private final InternalEndpoint<Resolve.Response> endpoint;
    private final CallBatcher<LinkKey, Reply> batcher;

    public record Reply(long epoch, Resolve.Answer answer) {}

    ResolveBatcher(InternalEndpoint.Dependencies dependencies) {
        int calls = dependencies.settings().maxResolves();
        endpoint = new InternalEndpoint<>("resolve", InternalApi.RESOLVE, Resolve.Response.class, calls, dependencies);
        batcher = new CallBatcher<>(
                new CallBatcher.Limits(calls, Resolve.MAX_LINKS, WORTH_A_CALL),
                dependencies.settings(),
                dependencies.timer(),
                // Release 0.1.0 would refuse a whole call for one code that is not basic.
                (one, other) -> one.code().isBasic() == other.code().isBasic(),
                this::call);
    }

    /** Never fails: whatever goes wrong, the answer is {@code unknown}. */
    public CompletableFuture<Reply> resolve(LinkKey key, String requestId) {
        return batcher.ask(key, requestId).thenApply(reply -> reply.orElse(UNKNOWN));
    }

    private CompletableFuture<List<CompletableFuture<Reply>>> call(List<LinkKey> keys, String requestId) {
        List<Resolve.Name> names = keys.stream()
                .map(key -> new Resolve.Name(key.domainId(), key.code().value()))
                .toList();
        return endpoint.post(new Resolve.Request(names, InternalApi.LEVEL), requestId, false)
                .thenApply(response -> response.answers().stream()
                        .map(answer -> CompletableFuture.completedFuture(new Reply(response.epoch(), answer)))
                        .toList());
    }
}
