package io.linkshard.redirect.upstream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets questions to the create service share calls. A call costs both sides far more than a question in it, so while one is
 * under way, questions wait a moment for the next. Batches grow with the load, and cost a quiet node nothing.
 */
final class CallBatcher<Q, A> {
    /** Questions wait no longer for a slow call to end, if another call is free. */
    static final long LINGER_MILLIS = 10;

    private final Limits limits;
    private final CreateServiceSettings settings;
    private final ScheduledExecutorService timer;
    private final BiPredicate<Q, Q> goTogether;
    private final Call<Q, A> call;
    private final Deque<Pending<Q, A>> waiting = new ArrayDeque<>();
    private int calls;
    private boolean lingering;

    /** @param worthACall so many questions do not wait for a call under way, if another is free */
    record Limits(int calls, int questionsPerCall, int worthACall) {}

    interface Call<Q, A> {
        /** Completes when the call is over, with an answer for each question, in order. An answer may come later, or fail. */
        CompletableFuture<List<CompletableFuture<A>>> ask(List<Q> questions, String requestId);
    }

    private record Pending<Q, A>(Q question, String requestId, long deadline, CompletableFuture<Optional<A>> answer) {}

    CallBatcher(
            Limits limits,
            CreateServiceSettings settings,
            ScheduledExecutorService timer,
            BiPredicate<Q, Q> goTogether,
            Call<Q, A> call) {
        this.limits = limits;
        this.settings = settings;
        this.timer = timer;
        this.goTogether = goTogether;
        this.call = call;
    }

    /** Never fails: whatever goes wrong, the answer is empty. */
    CompletableFuture<Optional<A>> ask(Q question, String requestId) {
        Pending<Q, A> pending = new Pending<>(
                question, requestId, System.nanoTime() + settings.timeout().toNanos(), new CompletableFuture<>());
        synchronized (this) {
            if (waiting.size() >= settings.maxWaiting()) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            waiting.add(pending);
        }
        dispatch(false);
        return pending.answer();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the outcome reaches each question's own future
    private void dispatch(boolean lingered) {
        List<Pending<Q, A>> batch = new ArrayList<>();
        List<Pending<Q, A>> overdue = new ArrayList<>();
        synchronized (this) {
            lingering &= !lingered;
            if (calls < limits.calls() && (lingered || calls == 0 || waiting.size() >= limits.worthACall())) {
                take(batch, overdue);
                calls += batch.isEmpty() ? 0 : 1;
            }
            // With no call free, the end of one will do.
            if (!lingering && !waiting.isEmpty() && calls < limits.calls()) {
                timer.schedule(() -> dispatch(true), LINGER_MILLIS, TimeUnit.MILLISECONDS);
                lingering = true;
            }
        }
        overdue.forEach(pending -> pending.answer().complete(Optional.empty()));
        if (!batch.isEmpty()) {
            call.ask(
                            batch.stream().map(Pending::question).toList(),
                            batch.get(0).requestId())
                    .whenComplete((answers, failure) -> finish(batch, answers));
        }
    }

    private void take(List<Pending<Q, A>> batch, List<Pending<Q, A>> overdue) {
        List<Pending<Q, A>> later = new ArrayList<>();
        long now = System.nanoTime();
        while (!waiting.isEmpty() && batch.size() < limits.questionsPerCall()) {
            Pending<Q, A> next = waiting.remove();
            if (now - next.deadline() >= 0) {
                overdue.add(next);
            } else if (batch.isEmpty() || goTogether.test(batch.get(0).question(), next.question())) {
                batch.add(next);
            } else {
                later.add(next);
            }
        }
        for (int i = later.size() - 1; i >= 0; i--) {
            waiting.addFirst(later.get(i));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // as above
    private void finish(List<Pending<Q, A>> batch, @Nullable List<CompletableFuture<A>> answers) {
        synchronized (this) {
            calls--;
        }
        dispatch(false);
        for (int i = 0; i < batch.size(); i++) {
            CompletableFuture<Optional<A>> answer = batch.get(i).answer();
            if (answers == null || answers.size() != batch.size()) {
                answer.complete(Optional.empty());
            } else {
                answers.get(i).whenComplete((value, failure) -> answer.complete(Optional.ofNullable(value)));
            }
        }
    }
}
