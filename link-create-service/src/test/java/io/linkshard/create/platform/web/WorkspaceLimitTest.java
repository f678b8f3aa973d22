package io.linkshard.create.platform.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.linkshard.create.platform.problem.ApiException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class WorkspaceLimitTest {
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();

    @Test
    void aWorkspaceAtItsLimitIsRefusedAndAnotherIsNot() {
        var limit = new WorkspaceLimit("test", 1, Duration.ZERO, meters);
        WorkspaceLimit.Permit held = limit.acquire(1);
        System.gc();

        assertThatThrownBy(() -> limit.acquire(1)).isInstanceOfSatisfying(ApiException.class, refusal -> {
            assertThat(refusal.type().status()).isEqualTo(429);
            assertThat(refusal.retryAfter()).isPositive();
        });
        limit.acquire(2).close();
        held.close();
        limit.acquire(1).close();

        assertThat(meters.counter("link.http.refused", "limit", "test").count()).isOne();
    }

    @Test
    void workWaitsForItsTurn() throws Exception {
        var limit = new WorkspaceLimit("test", 1, Duration.ofMinutes(1), meters);
        WorkspaceLimit.Permit held = limit.acquire(1);
        var next = new FutureTask<>(() -> limit.acquire(1));
        Thread thread = new Thread(next);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING);

        held.close();

        assertThat(next.get()).isNotNull();
    }
}
