package io.linkshard.create.platform.runtime;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PeriodicTaskTest {
    @Test
    void goesOnAfterAnError() {
        AtomicInteger runs = new AtomicInteger();
        try (PeriodicTask ticker = new PeriodicTask("test", () -> {
            runs.incrementAndGet();
            throw new StackOverflowError();
        })) {
            ticker.start(Duration.ofMillis(1));
            await().until(() -> runs.get() > 2);
        }
    }
}
