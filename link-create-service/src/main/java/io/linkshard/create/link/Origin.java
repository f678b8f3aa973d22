package io.linkshard.create.link;

import io.linkshard.create.account.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Who made a link or a change, and from where.
 *
 * @param channel {@code api}, {@code shell}, {@code batch}, {@code bulk}, {@code import} or {@code console}
 * @param address masked to its network
 */
public record Origin(
        long userId,
        @Nullable Long keyId,
        String channel,
        @Nullable String device,
        @Nullable String address,
        @Nullable Long importId) {

    /** The channel of an erasure's edits, whose old values are recorded nowhere. */
    public static final String ERASURE = "erasure";

    public static Origin of(Caller caller, String channel) {
        return new Origin(
                caller.userId(),
                caller.keyId(),
                channel,
                caller.client().device(),
                caller.client().address(),
                null);
    }
}
