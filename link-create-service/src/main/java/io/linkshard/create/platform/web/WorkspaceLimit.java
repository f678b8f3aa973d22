package io.linkshard.create.platform.web;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** How much of one kind of work each workspace may have in progress on this instance. The rest waits in line. */
public final class WorkspaceLimit {
    /** A permit refers to its semaphore, so a workspace is forgotten only when it has nothing in progress. */
    private final LoadingCache<Long, Semaphore> semaphores;

    private final Duration maxWait;
    private final Counter refused;

    /** One piece of work's place, until it is closed. */
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    /** @param name the {@code limit} label of {@code link_http_refused_total} */
    public WorkspaceLimit(String name, int atOnce, Duration maxWait, MeterRegistry meters) {
        semaphores = Caffeine.newBuilder().weakValues().build(workspace -> new Semaphore(atOnce, true));
        this.maxWait = maxWait;
        refused = meters.counter("link.http.refused", "limit", name);
    }

    /** @throws ApiException as "rate limited", if the workspace's turn has not come within the longest wait */
    public Permit acquire(long workspaceId) {
        Semaphore semaphore = semaphores.get(workspaceId);
        try {
            if (semaphore.tryAcquire(maxWait.toNanos(), TimeUnit.NANOSECONDS)) {
                return semaphore::release;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unavailable();
        }
        refused.increment();
        throw new ApiException(ErrorType.RATE_LIMITED, Message.of("web.workspace-busy"));
    }
}
