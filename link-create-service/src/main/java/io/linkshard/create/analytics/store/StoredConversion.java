package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Revenue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A conversion with its link, as the table {@code conversion} has it.
 *
 * @param digest of the sender's id, as 32 hex digits
 * @param sentId null once it has been erased
 * @param clickId null if no click is known to have led to it
 * @param variant empty if its click had none
 */
public record StoredConversion(
        LinkKey link,
        String digest,
        @Nullable String sentId,
        String name,
        @Nullable Revenue amount,
        Instant time,
        @Nullable String clickId,
        String variant) {}
