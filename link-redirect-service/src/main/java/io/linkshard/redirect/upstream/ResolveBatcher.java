package io.linkshard.redirect.upstream;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.netty.resources.LoopResources;

/**
 * Asks the create service for links that no cache has. A call costs both sides as much as a dozen look-ups in it. So
 * while one is under way, look-ups wait a moment to share the next: batches grow with the load, and cost a quiet node
 * nothing.
 */
@Component
public final class ResolveBatcher {
    private static final Reply UNKNOWN = new Reply(0, new Resolve.Answer(null, true));

    /** So many waiting look-ups get a call of their own, if one is free. */
    private static final int WORTH_A_CALL = 32;

    /** Fewer wait no longer for a slow call to end. */
    private static final long LINGER_MILLIS = 10;

    private final ScheduledExecutorService timer;
    private final InternalEndpoint<Resolve.Response> endpoint;
    private final CreateServiceSettings settings;
    private final Deque<PendingLookup> waiting = new ArrayDeque<>();
    private int calls;
    private boolean lingering;

    public record Reply(long epoch, Resolve.Answer answer) {}

    /** @param basic a call holds codes of one kind, since release 0.1.0 would refuse all for one that is not basic */
    private record PendingLookup(
            LinkKey key, boolean basic, String requestId, long deadline, CompletableFuture<Reply> reply) {}

    ResolveBatcher(InternalEndpoint.Dependencies dependencies) {
        settings = dependencies.settings();
        timer = dependencies.loops().onServer(LoopResources.DEFAULT_NATIVE);
        endpoint = new InternalEndpoint<>(
                "resolve", InternalApi.RESOLVE, Resolve.Response.class, settings.maxResolves(), dependencies);
    }

    /** Never fails: whatever goes wrong, the answer is {@code unknown}. */
    public CompletableFuture<Reply> resolve(LinkKey key, String requestId) {
        PendingLookup lookup = new PendingLookup(
                key,
                key.code().isBasic(),
                requestId,
                System.nanoTime() + settings.timeout().toNanos(),
                new CompletableFuture<>());
        synchronized (this) {
            if (waiting.size() >= settings.maxWaiting()) {
                return CompletableFuture.completedFuture(UNKNOWN);
            }
            waiting.add(lookup);
        }
        dispatch(false);
        return lookup.reply();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches each look-up's own future
    private void dispatch(boolean lingered) {
        List<PendingLookup> batch = new ArrayList<>();
        List<PendingLookup> overdue = new ArrayList<>();
        List<PendingLookup> later = new ArrayList<>();
        synchronized (this) {
            if (lingered) {
                lingering = false;
            } else if (calls > 0 && waiting.size() < WORTH_A_CALL) {
                linger();
                return;
            }
            long now = System.nanoTime();
            while (calls < settings.maxResolves() && !waiting.isEmpty() && batch.size() < Resolve.MAX_LINKS) {
                PendingLookup lookup = waiting.remove();
                if (now - lookup.deadline() >= 0) {
                    overdue.add(lookup);
                } else {
                    (batch.isEmpty() || lookup.basic() == batch.get(0).basic() ? batch : later).add(lookup);
                }
            }
            for (int i = later.size() - 1; i >= 0; i--) {
                waiting.addFirst(later.get(i));
            }
            if (!batch.isEmpty()) {
                calls++;
            }
            linger();
        }
        overdue.forEach(lookup -> lookup.reply().complete(UNKNOWN));
        if (batch.isEmpty()) {
            return;
        }
        List<Resolve.Name> names = batch.stream()
                .map(lookup -> new Resolve.Name(
                        lookup.key().domainId(), lookup.key().code().value()))
                .toList();
        endpoint.post(
                        new Resolve.Request(names, InternalApi.LEVEL),
                        batch.get(0).requestId(),
                        false)
                .whenComplete((response, failure) -> finish(batch, response));
    }

    /** With no call free, the end of one will do. */
    @SuppressWarnings("FutureReturnValueIgnored") // dispatch throws nothing
    private synchronized void linger() {
        if (!lingering && !waiting.isEmpty() && calls < settings.maxResolves()) {
            timer.schedule(() -> dispatch(true), LINGER_MILLIS, TimeUnit.MILLISECONDS);
            lingering = true;
        }
    }

    private void finish(List<PendingLookup> batch, Resolve.@Nullable Response response) {
        synchronized (this) {
            calls--;
        }
        dispatch(false);
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i)
                    .reply()
                    .complete(
                            response == null || response.answers().size() != batch.size()
                                    ? UNKNOWN
                                    : new Reply(
                                            response.epoch(), response.answers().get(i)));
        }
    }
}
