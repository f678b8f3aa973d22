package io.linkshard.create.webhook;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A webhook as MySQL has it.
 *
 * @param oldSecret the secret before the last rotation, which signs too until {@code oldSecretUntil}
 * @param failures rounds of requests in a row of which none succeeded
 * @param resendUntil deliveries that were given up by this time are to be sent again
 */
public record Webhook(
        long id,
        long workspaceId,
        Options options,
        String secret,
        @Nullable String oldSecret,
        @Nullable Instant oldSecretUntil,
        int failures,
        Instant pausedUntil,
        @Nullable Instant resendUntil,
        Instant createdAt,
        @Nullable Instant deletedAt) {

    public static final int MAX_URL = 2048;
    public static final int MAX_BATCH_SIZE = 1000;

    /** {@code GONE} is switched off because the receiver answered 410. */
    public enum Status {
        ACTIVE,
        DISABLED,
        GONE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What its owner sets.
     *
     * @param events each type of event that it takes, and since when in milliseconds
     * @param groupName as it was when the group was chosen
     * @param batchSize 1 for no batches
     */
    public record Options(
            String url,
            Map<String, Long> events,
            @Nullable Long groupId,
            @Nullable String groupName,
            @Nullable String tag,
            int batchSize,
            Status status) {}

    public boolean active() {
        return options.status() == Status.ACTIVE && deletedAt == null;
    }

    public boolean takes(String type) {
        return options.events().containsKey(type);
    }

    public boolean takesClicks() {
        return takes(EventType.LINK_CLICKED.label()) || takes(EventType.LINK_FIRST_CLICKED.label());
    }

    /** Since when it takes the type, or the end of time if it does not. */
    public long since(EventType type) {
        return options.events().getOrDefault(type.label(), Long.MAX_VALUE);
    }

    /** The secrets that sign a request, newest first. */
    public List<String> secrets(Instant now) {
        return oldSecret != null && oldSecretUntil != null && now.isBefore(oldSecretUntil)
                ? List.of(secret, oldSecret)
                : List.of(secret);
    }

    /** Without the secrets and the URL, which may hold one. */
    @Override
    public String toString() {
        return "webhook " + id;
    }
}
