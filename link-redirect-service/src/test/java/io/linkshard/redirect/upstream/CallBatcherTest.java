package io.linkshard.redirect.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Negative questions do not go with the others. The answer to a question is its text. */
class CallBatcherTest {
    private static final int MAX_WAITING = 10;

    private final List<List<Integer>> calls = new ArrayList<>();
    private final List<CompletableFuture<List<CompletableFuture<String>>>> replies = new ArrayList<>();
    private final Queue<Runnable> timers = new ArrayDeque<>();
    private final CallBatcher<Integer, String> batcher = batcher();

    @Test
    void aLoneQuestionGoesAtOnceAndThoseBehindItShareTheNextCall() {
        List<CompletableFuture<Optional<String>>> answers = ask(1, 2, 3);
        assertThat(calls).containsExactly(List.of(1));

        answer(0);
        answer(1);

        assertThat(calls).containsExactly(List.of(1), List.of(2, 3));
        assertThat(answers).map(answer -> answer.join().orElseThrow()).containsExactly("1", "2", "3");
    }

    @Test
    void aCallThatHangsHoldsNobodyUpForLong() {
        ask(1, 2, 3);

        timers.remove().run();

        assertThat(calls).containsExactly(List.of(1), List.of(2, 3));
        assertThat(timers).isEmpty();
    }

    @Test
    void enoughQuestionsGetACallOfTheirOwnUpToTheLimits() {
        ask(IntStream.rangeClosed(1, 14).toArray());
        assertThat(ask(15).get(0)).as("one too many").isCompletedWithValue(Optional.empty());
        timers.remove().run();
        assertThat(calls).containsExactly(List.of(1), List.of(2, 3, 4));

        answer(0);

        assertThat(calls).last().isEqualTo(List.of(5, 6, 7, 8, 9));
    }

    @Test
    void questionsOfAnotherKindKeepTheirPlace() {
        ask(1, 2, -3, 4);
        answer(0);
        answer(1);

        assertThat(calls).containsExactly(List.of(1), List.of(2, 4), List.of(-3));
    }

    @Test
    void aFailedOrShortReplyGivesEmptyAnswersAndFreesItsCall() {
        List<CompletableFuture<Optional<String>>> answers = ask(1, 2, 3);

        replies.get(0).completeExceptionally(new IllegalStateException());
        replies.get(1).complete(List.of(CompletableFuture.completedFuture("one of two")));
        ask(4);

        assertThat(answers).map(CompletableFuture::join).containsOnly(Optional.empty());
        assertThat(calls).last().isEqualTo(List.of(4));
    }

    private CallBatcher<Integer, String> batcher() {
        return new CallBatcher<>(
                new CallBatcher.Limits(2, 5, 3),
                new CreateServiceSettings("http://127.0.0.1", Duration.ofMinutes(1), 1, 1, MAX_WAITING),
                new ScheduledThreadPoolExecutor(0) {
                    @Override
                    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                        timers.add(task);
                        return null;
                    }
                },
                (one, other) -> (one < 0) == (other < 0),
                (questions, requestId) -> {
                    calls.add(questions);
                    replies.add(new CompletableFuture<>());
                    return replies.get(replies.size() - 1);
                });
    }

    private List<CompletableFuture<Optional<String>>> ask(int... questions) {
        return IntStream.of(questions)
                .mapToObj(question -> batcher.ask(question, "request"))
                .toList();
    }

    private void answer(int call) {
        replies.get(call)
                .complete(calls.get(call).stream()
                        .map(question -> CompletableFuture.completedFuture(question.toString()))
                        .toList());
    }
}
