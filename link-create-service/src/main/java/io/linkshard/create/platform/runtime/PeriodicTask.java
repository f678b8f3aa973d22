package io.linkshard.create.platform.runtime;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A daemon thread that repeats a task, logging a failure once and not again until the task has recovered. */
public final class PeriodicTask implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(PeriodicTask.class);

    private final String name;
    private final Runnable task;
    private final ScheduledExecutorService thread;
    private boolean failing;

    public PeriodicTask(String name, Runnable task) {
        this.name = name;
        this.task = task;
        thread = Executors.newSingleThreadScheduledExecutor(daemons(name));
    }

    public static java.util.concurrent.ThreadFactory daemons(String name) {
        return work -> {
            Thread daemon = new Thread(work, name);
            daemon.setDaemon(true);
            return daemon;
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // tick() lets no exception out
    public void start(Duration pause) {
        thread.scheduleWithFixedDelay(this::tick, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void tick() {
        try {
            task.run();
            if (failing) {
                log.info("{} works again", name);
            }
            failing = false;
        } catch (Throwable e) {
            // An executor never again runs a task that has thrown.
            if (!failing && !thread.isShutdown()) {
                log.warn("{} failed, and will keep trying: {}", name, e.toString());
                log.debug("The failure in full", e);
            }
            failing = true;
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
