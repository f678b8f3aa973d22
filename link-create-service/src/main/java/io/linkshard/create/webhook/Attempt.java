package io.linkshard.create.webhook;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One try at a delivery.
 *
 * @param status of the receiver's answer, if it gave one
 * @param answer the beginning of that answer's body
 * @param error why there was no answer: {@code addressNotAllowed}, {@code unknownHost}, {@code timeout}, {@code tls} or
 *     {@code connection}
 */
public record Attempt(
        Instant time,
        long millis,
        @Nullable Integer status,
        @Nullable String answer,
        @Nullable String error) {
    public boolean succeeded() {
        return status != null && status / 100 == 2;
    }
}
