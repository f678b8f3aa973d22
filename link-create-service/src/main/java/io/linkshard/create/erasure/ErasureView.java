package io.linkshard.create.erasure;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An erasure, which never repeats whose it is. */
public record ErasureView(
        long id,
        @Schema(description = "running or done") String state,

        @Schema(description = "How many links had the id, now or earlier; 0 until they have been found")
        long links,

        Instant createdAt,
        @Nullable Instant finishedAt) {}
