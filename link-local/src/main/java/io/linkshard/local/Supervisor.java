package io.linkshard.local;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.StartException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Starts groups of processes, restarts one that dies, and stops the groups last to first, so that a redirect node can
 * still hand its last clicks to Kafka.
 */
final class Supervisor {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(30);

    private final Deque<List<ManagedProcess>> groups = new ConcurrentLinkedDeque<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    /** Launches share it and stopping takes it alone, so that nothing is launched during a stop. */
    private final ReadWriteLock launching = new ReentrantReadWriteLock();

    /** Starts the processes at once and returns when all are ready, or as soon as one has failed. */
    void start(List<ManagedProcess> group) {
        groups.push(group);
        CompletableFuture<String> failure = new CompletableFuture<>();
        Thread starter = new Thread(() -> {
            ManagedProcess.inParallel(group, process -> {
                long began = System.nanoTime();
                try {
                    launch(process);
                    process.awaitReady();
                    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began + 999_999_999);
                    System.out.printf("  %-8s ready in %d s%n", process.name(), seconds);
                } catch (RuntimeException e) {
                    failure.complete(e instanceof StartException ? e.getMessage() : e.toString());
                }
            });
            failure.complete("");
        });
        starter.start();
        if (!failure.join().isEmpty()) {
            throw new StartException(failure.join());
        }
    }

    /** Restarts the process whenever it dies, and calls back once it is ready again. */
    void watch(ManagedProcess process, Runnable restarted) {
        new Thread(() -> keepAlive(process, restarted), "watch-" + process.name()).start();
    }

    boolean isStopping() {
        return stopping.getCount() == 0;
    }

    void stop() {
        stopping.countDown();
        launching.writeLock().lock();
        try {
            groups.forEach(group -> ManagedProcess.inParallel(group, ManagedProcess::stop));
        } finally {
            launching.writeLock().unlock();
        }
    }

    private void keepAlive(ManagedProcess process, Runnable restarted) {
        Duration delay = POLL;
        while (!stopsWithin(delay)) {
            if (process.isAlive()) {
                continue;
            }
            System.out.printf("%s ended with status %d; restarting it.%n", process.name(), process.awaitExit());
            try {
                launch(process);
                process.awaitReady();
                restarted.run();
                System.out.println(process.name() + " is ready again.");
                delay = POLL;
            } catch (RuntimeException e) {
                if (!isStopping()) {
                    System.err.println(e.getMessage());
                }
                delay = delay.multipliedBy(4).compareTo(LONGEST_DELAY) < 0 ? delay.multipliedBy(4) : LONGEST_DELAY;
            }
        }
    }

    private void launch(ManagedProcess process) {
        launching.readLock().lock();
        try {
            if (isStopping()) {
                throw new StartException("Stopping.");
            }
            process.launch();
        } finally {
            launching.readLock().unlock();
        }
    }

    private boolean stopsWithin(Duration time) {
        try {
            return stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
