package io.linkshard.create.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One request to a receiver, and how it has fared.
 *
 * @param messageId the header {@code webhook-id}
 * @param type of its event, or {@code batch}
 * @param nextAttemptAt only while it is pending
 * @param body only when one delivery is read
 */
public record Delivery(
        long id,
        String messageId,
        String type,
        int events,
        State state,
        int attempts,
        @Nullable Attempt lastAttempt,
        @Nullable Instant nextAttemptAt,
        Instant createdAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String body) {

    /** {@code FAILED} is given up. */
    @Schema(name = "DeliveryState")
    public enum State {
        PENDING,
        DELIVERED,
        FAILED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
