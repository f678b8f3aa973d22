package io.linkshard.create.platform.job;

import java.time.Duration;

/**
 * A bean that the {@code jobs} role runs again and again, never on two instances at once. It must work in small
 * batches, be safe to kill at any point, and return soon after its thread is interrupted.
 */
public interface Job {
    /** Lower case with dashes; it labels metrics and appears in the API. */
    String name();

    /** The pause between runs. */
    Duration every();

    /** @param requested whether an administrator asked for this run */
    void run(boolean requested);
}
