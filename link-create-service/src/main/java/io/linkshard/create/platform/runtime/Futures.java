package io.linkshard.create.platform.runtime;

import java.util.concurrent.CompletionException;

/** For work that was handed to another thread. */
public final class Futures {
    private Futures() {}

    /** What the work itself threw, so that callers can tell an outage from a fault as if it had run on their thread. */
    public static RuntimeException unwrap(CompletionException e) {
        return e.getCause() instanceof RuntimeException cause ? cause : e;
    }
}
