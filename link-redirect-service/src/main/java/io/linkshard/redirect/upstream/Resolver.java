package io.linkshard.redirect.upstream;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Asks the create service for links that no cache has. A question leaves at once while a call is free; otherwise it
 * waits and shares the next call, so batches grow with the load and cost a quiet node nothing.
 */
@Component
public final class Resolver {
    private static final Reply UNKNOWN = new Reply(0, new Resolve.Answer(null, true));

    private final Endpoint<Resolve.Response> endpoint;
    private final CreateSettings settings;
    private final Deque<Question> waiting = new ArrayDeque<>();
    private int calls;

    public record Reply(long epoch, Resolve.Answer answer) {}

    private record Question(LinkKey key, String requestId, long deadline, CompletableFuture<Reply> reply) {}

    Resolver(Endpoint.Wiring wiring) {
        settings = wiring.settings();
        endpoint =
                new Endpoint<>("resolve", InternalApi.RESOLVE, Resolve.Response.class, settings.maxResolves(), wiring);
    }

    /** Never fails: whatever goes wrong, the answer is {@code unknown}. */
    public CompletableFuture<Reply> resolve(LinkKey key, String requestId) {
        Question question = new Question(
                key, requestId, System.nanoTime() + settings.timeout().toNanos(), new CompletableFuture<>());
        synchronized (this) {
            if (waiting.size() >= settings.maxWaiting()) {
                return CompletableFuture.completedFuture(UNKNOWN);
            }
            waiting.add(question);
        }
        dispatch();
        return question.reply();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches each question's own future
    private void dispatch() {
        List<Question> batch = new ArrayList<>();
        List<Question> overdue = new ArrayList<>();
        synchronized (this) {
            long now = System.nanoTime();
            while (calls < settings.maxResolves() && !waiting.isEmpty() && batch.size() < Resolve.MAX_LINKS) {
                Question question = waiting.remove();
                (now - question.deadline() < 0 ? batch : overdue).add(question);
            }
            if (!batch.isEmpty()) {
                calls++;
            }
        }
        overdue.forEach(question -> question.reply().complete(UNKNOWN));
        if (batch.isEmpty()) {
            return;
        }
        List<Resolve.Name> names = batch.stream()
                .map(question -> new Resolve.Name(
                        question.key().domainId(), question.key().code().value()))
                .toList();
        endpoint.post(new Resolve.Request(names), batch.get(0).requestId(), false)
                .whenComplete((response, failure) -> finish(batch, response));
    }

    private void finish(List<Question> batch, Resolve.@Nullable Response response) {
        synchronized (this) {
            calls--;
        }
        dispatch();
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
