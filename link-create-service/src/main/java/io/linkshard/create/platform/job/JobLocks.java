package io.linkshard.create.platform.job;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each job to one instance, by a lock in MySQL that lapses unless it is renewed. A job whose lock cannot be
 * renewed in time is interrupted, because another instance may then start it. ShedLock's own KeepAliveLockProvider
 * would stop renewing after one failure and let the job run on.
 */
final class JobLocks {
    static final Duration LIFETIME = Duration.ofSeconds(30);
    static final Duration RENEW_AFTER = Duration.ofSeconds(10);
    static final Duration GIVE_UP_AFTER = Duration.ofSeconds(25);

    private static final Logger log = LoggerFactory.getLogger(JobLocks.class);

    private final Supplier<LockProvider> provider;
    private final InstantSource clock;
    private final Set<HeldLock> held = ConcurrentHashMap.newKeySet();

    JobLocks(Supplier<LockProvider> provider, InstantSource clock) {
        this.provider = provider;
        this.clock = clock;
    }

    /** Runs the work on this thread, unless another instance holds the job's lock. */
    void runIfFree(String job, Runnable work) {
        Instant now = clock.instant();
        Optional<SimpleLock> acquired = provider.get().lock(new LockConfiguration(now, job, LIFETIME, Duration.ZERO));
        if (acquired.isEmpty()) {
            return;
        }
        HeldLock lock = new HeldLock(job, acquired.get(), now);
        held.add(lock);
        try {
            work.run();
        } finally {
            held.remove(lock);
            lock.release();
        }
    }

    /** To be called about once a second. */
    void renew() {
        held.forEach(HeldLock::renewIfDue);
    }

    private final class HeldLock {
        private final String job;
        private final Thread thread = Thread.currentThread();
        /** Null once released or lost. */
        private @Nullable SimpleLock lock;

        private Instant renewedAt;

        HeldLock(String job, SimpleLock lock, Instant acquiredAt) {
            this.job = job;
            this.lock = lock;
            renewedAt = acquiredAt;
        }

        synchronized void renewIfDue() {
            Instant now = clock.instant();
            if (lock == null || now.isBefore(renewedAt.plus(RENEW_AFTER))) {
                return;
            }
            try {
                lock = lock.extend(LIFETIME, Duration.ZERO).orElse(null);
                renewedAt = now;
            } catch (RuntimeException e) {
                log.debug("Could not renew the lock of job {}", job, e);
                if (!clock.instant().isBefore(renewedAt.plus(GIVE_UP_AFTER))) {
                    lock = null;
                }
            }
            if (lock == null) {
                log.warn("Job {} lost its lock in MySQL. It stops, and will be started again.", job);
                thread.interrupt();
            }
        }

        synchronized void release() {
            SimpleLock last = lock;
            lock = null;
            if (last != null) {
                last.unlock();
            }
        }
    }
}
