package io.linkshard.create.analytics.scanner;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A reclassification and how far it has come.
 *
 * @param to the first moment that is left out
 * @param kind what the visits become: {@code bot} or {@code click}
 * @param reason null unless only bots with one reason become clicks
 * @param state {@code running} or {@code done}
 * @param changed the visits moved so far. It lacks a step's if the job was killed just after that step's moves.
 */
public record Reclassification(
        long id,
        String network,
        Instant from,
        Instant to,
        String kind,
        @Nullable String reason,
        String state,
        long changed,
        Instant createdAt,
        @Nullable Instant finishedAt) {}
