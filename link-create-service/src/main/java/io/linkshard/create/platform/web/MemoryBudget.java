package io.linkshard.create.platform.web;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.ServletRequest;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The heap that requests in progress may hold between them. One workspace gets half at most, and so do all callers
 * without a key together. Two kinds of request are never refused: a small one, since the number of threads bounds
 * those, and one that is alone, since trying again could not help it.
 */
public final class MemoryBudget {
    static final long SMALL = 64 << 10;

    private static final long NO_WORKSPACE = -1;

    private final long limit;
    private final MeterRegistry meters;
    private final Map<Long, Long> byWorkspace = new HashMap<>();
    private long total;

    public MemoryBudget(long limit, MeterRegistry meters) {
        this.limit = limit;
        this.meters = meters;
        Gauge.builder("link.http.reserved", this, MemoryBudget::total)
                .description("Heap that is reserved for large requests in progress")
                .baseUnit("bytes")
                .register(meters);
    }

    public Lease newLease() {
        return new Lease(this);
    }

    private synchronized long total() {
        return total;
    }

    private synchronized void grow(long workspaceId, long held, long more) {
        long share = byWorkspace.getOrDefault(workspaceId, 0L);
        boolean pastShare = share > held && share + more > limit / 2;
        if (pastShare || (total > held && total + more > limit)) {
            meters.counter("link.http.refused", "limit", "memory").increment();
            throw pastShare && workspaceId != NO_WORKSPACE
                    ? new ApiException(ErrorType.RATE_LIMITED, Message.of("web.too-many-large-requests"))
                    : ApiException.busy();
        }
        add(workspaceId, more);
    }

    private synchronized void add(long workspaceId, long bytes) {
        total += bytes;
        byWorkspace.merge(workspaceId, bytes, (before, change) -> before + change == 0 ? null : before + change);
    }

    /** One request's part of the budget, held until its answer is written. It belongs to that request's thread. */
    public static final class Lease implements AutoCloseable {
        private final @Nullable MemoryBudget budget;
        private long workspaceId = NO_WORKSPACE;
        private long reserved;

        private Lease(@Nullable MemoryBudget budget) {
            this.budget = budget;
        }

        /** A redirect node's request has none attached, and gets one without a limit. */
        public static Lease of(ServletRequest request) {
            return request.getAttribute(Lease.class.getName()) instanceof Lease lease ? lease : new Lease(null);
        }

        public void attachTo(ServletRequest request) {
            request.setAttribute(Lease.class.getName(), this);
        }

        /** To be called before anything is reserved. */
        public void chargeTo(long workspaceId) {
            close();
            this.workspaceId = workspaceId;
        }

        /**
         * Raises the reservation to this many bytes in all.
         *
         * @throws ApiException as "rate limited" past the workspace's share, and as "unavailable" past the budget
         */
        public void reserve(long bytes) {
            if (budget != null && bytes > SMALL && bytes > reserved) {
                budget.grow(workspaceId, reserved, bytes - reserved);
                reserved = bytes;
            }
        }

        /** Gives back all that is reserved. */
        @Override
        public void close() {
            if (budget != null && reserved > 0) {
                budget.add(workspaceId, -reserved);
                reserved = 0;
            }
        }
    }
}
