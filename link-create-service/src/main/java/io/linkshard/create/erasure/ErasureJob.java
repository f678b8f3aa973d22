package io.linkshard.create.erasure;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.JobRunStore;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.springframework.stereotype.Component;

/** Takes each unfinished erasure as far as it can go. One that fails or waits holds up no other. */
@Component
final class ErasureJob implements Job {
    static final String NAME = "erasures";

    private final ErasureStore store;
    private final PersonEraser eraser;
    private final JobRunStore runs;

    ErasureJob(ErasureStore store, PersonEraser eraser, JobRunStore runs) {
        this.store = store;
        this.eraser = eraser;
        this.runs = runs;
    }

    @Override
    public String name() {
        return NAME;
    }

    /** Each new erasure asks for a run. This is for a request that a crash has lost. */
    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run(boolean requested) {
        RuntimeException failure = null;
        boolean waiting = false;
        for (ErasureStore.Task task : store.unfinished()) {
            try {
                waiting |= !Thread.currentThread().isInterrupted() && !eraser.advance(task);
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        if (waiting) {
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            runs.request(NAME);
        }
    }
}
